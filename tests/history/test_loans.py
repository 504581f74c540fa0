import numpy as np
import pytest
from adaptive.invented import family, lexicon_of
from edited_tables import Table
from exports import export, rows_of
from lists import write_table

from benchmarks import tables
from benchmarks.loans import LISTS, scores, selected
from lexidb.history.loans.phonotactics import SMOOTHING, Expectation
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import Ragged

BORROWED = [f"m{meaning}" for meaning in range(0, 60, 5)]
TAKEN = "SELECT language, meaning FROM loans WHERE probability >= 0.5 AND run_id = {}"


def contact(path, families=("North", "South"), order=1):
    """Two families. S0 has some words from N0, in which all of its family has them."""
    north = [(f"N{own[1:]}", *rest) for own, *rest in family(3, kept=1, shifts=[{}, {"s": "h"}])]
    south = [(f"S{own[1:]}", *rest) for own, *rest in family(3, seed=1, kept=0.9)]
    lent = {meaning: word for own, meaning, word, _ in north if own == "N0"}
    lines = ["DOCULECT | CONCEPT | TOKENS | FAMILY"]
    for language, meaning, word, _ in (north + south)[::order]:
        if language == "S0" and meaning in BORROWED:
            word = ["i" if sound == "e" else sound for sound in lent[meaning]]
        lines.append(f"{language} | {meaning} | {' '.join(word)} | {families[language[0] == 'S']}")
    return write_table(path, "\n".join(lines))


def taken(cli, run=1):
    return sorted(cli.sql(TAKEN.format(run)))


def test_loans_across_families_are_found_and_not_counted_as_inherited(lexidb, tmp_path):
    assert "not inherited: 12 words" in lexidb("run", contact(tmp_path / "a.tsv")).stdout
    assert taken(lexidb) == sorted(("S0", meaning) for meaning in BORROWED)
    assert lexidb.value("SELECT count(probability) FROM loans") == 360
    sources = """SELECT DISTINCT substr(donor_language, 1, 1) FROM loans l JOIN lexicon d
        ON d.word_id = donor_word_id AND d.meaning = l.meaning WHERE probability >= 0.5"""
    assert lexidb.sql(sources) == [("N",)]
    pair = "WHERE language_a = 'S0' AND language_b = 'N0'"
    assert lexidb.sql(f"SELECT meanings, cognate, p_value FROM kinship {pair}") == [(48, 0, 1)]
    assert lexidb.sql(f"SELECT * FROM correspondences {pair}") == []
    assert "another family" in lexidb("show", 1, "--loans").stdout


def test_exports_leave_loans_out_unless_asked(lite, tmp_path):
    lite("run", contact(tmp_path / "a.tsv"))

    def distance(*options):
        path, _ = export(lite, tmp_path, 1, "distances", *options)
        return float(path.read_text().splitlines()[4].split()[1])

    assert (distance(), distance("--loans", "keep")) == (1, 0.8)
    nexus, notes = export(lite, tmp_path, 1, "nexus-mrbayes")
    row = next(line for line in nexus.read_text().splitlines() if line.split()[:1] == ["S0"])
    assert row.count("?") >= 12 and "(12) count as missing" in notes


def test_named_donors_need_no_families_and_no_order_of_rows(lite, tmp_path):
    query = "SELECT language, meaning, probability, donor_language, donor_form FROM loans"
    for run, order in ((1, 1), (2, -1)):
        lite("run", contact(tmp_path / f"{run}x.tsv", ("", ""), order), "--donors", "n0")
        assert taken(lite, run) == sorted(("S0", meaning) for meaning in BORROWED)
    first, second = (lite.sql(f"{query} WHERE run_id = {run}") for run in (1, 2))
    assert sorted(first) == sorted(second)
    assert "Did you mean" in lite.fails("run", "1x", "--donors", "N00")
    assert "adaptive" in lite.fails("run", "1x", "--donors", "N0", "--scorer", "lcsr")
    assert "--languages" in lite.fails("run", "1x", "--donors", "N0", "--languages", "S0,S1")


def test_marks_are_gold_unless_kept_and_then_overrule(lite, tmp_path):
    lite("run", contact(tmp_path / "a.tsv"))
    path, _ = export(lite, tmp_path, 1, "tsv")
    loans = [row for row in rows_of(path) if row["LOAN_PROBABILITY"]]
    assert len(loans) == 12 and loans[0]["BORROWED_FROM"].startswith("N")
    with Table(path) as words:
        words[loans[0]["ID"]]["LOAN"], words[loans[1]["ID"]]["LOAN"] = "no", "yes"
    lite("update", "a", path)
    lite("edit", "a", "set", "S0:m10", "loan=no")
    lite("edit", "a", "set", "N1:m1", "loan=yes")
    lite("run", "a")
    assert taken(lite, 2) == taken(lite, 1)
    assert lite.value("SELECT value FROM evaluations WHERE metric = 'loan_recall'") == 0.5
    lite("run", "a", "--keep-gold")
    assert set(taken(lite, 3)) ^ set(taken(lite, 1)) == {("S0", "m0"), ("S0", "m10"), ("N1", "m1")}


@pytest.mark.parametrize(
    "names",
    [
        ("Germanic", "Germanic", "Romance", "Slavic"),
        ("A", "a", "", "isolate"),
        ("A", "A", "B", "B"),
    ],
)
def test_one_family_has_no_loans_whatever_the_file_calls_its_parts(lite, tmp_path, names):
    kept = 0.5 if "Romance" in names else 0.8
    lines = (
        f"{language} | {meaning} | {' '.join(word)} | {names[int(language[1])]}"
        for language, meaning, word, _ in family(kept=kept)
    )
    header = "DOCULECT | CONCEPT | TOKENS | Family"
    lite("run", write_table(tmp_path / "a.tsv", "\n".join([header, *lines])))
    assert taken(lite) == []


def test_a_word_too_like_a_distant_relatives_is_a_loan(lite, tmp_path):
    shifts = dict(zip("ptkbdgsaeou", "fθxptkhoiua", strict=True))
    rows = family(6, 100, 1, shifts=[shifts] * 3 + [{}] * 3)
    other = {row[:2]: row[2] for row in family(6, 100, 1, seed=5)}
    words = {
        row[:2]: other["L0", row[1]] if row[0] > "L2" and int(row[1][1:]) % 3 else row[2]
        for row in rows
    }
    borrowed = [("L0", f"m{meaning}") for meaning in range(1, 100, 9)]
    words |= {key: words["L3", key[1]] for key in borrowed}
    lines = (f"{key[0]} | {key[1]} | {' '.join(word)}" for key, word in words.items())
    lite("run", write_table(tmp_path / "a.tsv", "\n".join(["DOCULECT | CONCEPT | TOKENS", *lines])))
    assert len(taken(lite)) >= 9 and set(taken(lite)) <= set(borrowed)


@pytest.mark.parametrize("header", ["NOTE", "FAMILY"])
def test_a_very_short_list_shows_plain_kinship_and_has_no_loans(lite, tmp_path, header):
    words = {"Ana": "limana matak wair", "Bek": "limana matak wair", "Cor": "kotu sipe nu"}
    words |= {"Dun": "ruga bo tesi", "Eko": "ha gul dana"}
    lines = [
        f"{language} | {meaning} | {word} | {language}ic"
        for language, own in words.items()
        for meaning, word in zip(("hand", "eye", "water"), own.split(), strict=True)
    ]
    header = f"DOCULECT | CONCEPT | FORM | {header}"
    lite("run", write_table(tmp_path / "a.tsv", "\n".join([header, *lines])))
    related = lite.sql("SELECT language_a FROM kinship WHERE related = 1 ORDER BY language_a")
    assert related == [("Ana",), ("Bek",)] and taken(lite) == []


def test_phonotactics_count_every_form_but_the_words_own():
    forms = ["pat", "tap", "pat", "apu", "tu"]
    words = lexicon_of([("L", str(i), form, None) for i, form in enumerate(forms)]).segmented
    encoded = [["ptau".index(sound) for sound in form] for form in forms]
    found = Expectation.of(Tokens.of(words, "ptau", np.eye(5), Ragged.of(encoded)), np.ones(5))
    others = "#tap#apu#tu#"
    alone = (others.count("a") + 0.2) / (len("pat#") + len(others) - 1 + 0.2 * 5)
    expected = (others.count("pa") + SMOOTHING * alone) / (others.count("p") + SMOOTHING)
    assert np.exp(found.sound[1]) == pytest.approx(expected)


@pytest.mark.parametrize(("measure", "floor"), list(zip(LISTS, (0.86, 0.71), strict=True)))
def test_the_experts_loans_are_found(lite, data, tmp_path, measure, floor):
    name, column, options, query, _ = measure
    rows = tables.table(data / f"loans/{name}.tsv")
    lite("run", tables.write_table(tmp_path / "a.tsv", rows, without=[column]), *options)
    gold = {row["ID"] for row in rows if row[column] == "1"}
    assert scores(selected(lite.db, query), gold)[2] >= floor


def test_distant_branches_of_unknown_name_are_one_family_but_neighbours_are_not(
    lite, data, tmp_path
):
    branches = {
        "East": ("Russian", "Polish"),
        "North": ("Danish", "Dutch_List"),
        "South": ("Italian", "Spanish"),
    }
    named = {language: branch for branch, own in branches.items() for language in own}
    rows = tables.table(data / "train/indo-european.tsv")
    rows = [row | {"FAMILY": named[row["DOCULECT"]]} for row in rows if row["DOCULECT"] in named]
    assert "unrelated" not in lite("run", tables.write_table(tmp_path / "list.tsv", rows)).stdout
    assert lite.value("SELECT count(*) FROM loans WHERE probability >= 0.5") < 12
    languages = "Kawki,Jaqaru,Puki,Cuzco,Ayacucho,Corongo"
    assert (
        "(Aymaran, Quechua)" in lite("run", data / "train/andean", "--languages", languages).stdout
    )
