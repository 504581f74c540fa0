"""What counts as evidence: not a copy, a proto-language, a stranger, a name or a marked loan."""

import random
import re
from collections import Counter, defaultdict

import pytest
from exports import export
from report.pages import data_of

from benchmarks.detection import write_rows
from benchmarks.evolved import evolved_family
from benchmarks.tables import table, write_table
from lexidb.history import trees
from lexidb.system.resources import SEEDS

PATTERNS = "SELECT pattern_id, language, segment, sites, attested FROM patterns"
FORMS = "SELECT language, meaning, rank, segments, probability FROM predictions"


@pytest.fixture(autouse=True)
def few_resamplings(monkeypatch):
    monkeypatch.setattr(trees, "RESAMPLINGS", 20)


@pytest.fixture
def sample():
    return table(SEEDS / "sample.tsv")


def of_run(cli, query, run):
    return sorted(cli.sql(f"{query} WHERE run_id = {run}"))


def sets(cli, run, view="cognate_sets", key="source_id", kept=bool):
    found = defaultdict(set)
    for number, word in of_run(cli, f"SELECT set_id, {key} FROM {view}", run):
        if kept(word):
            found[number].add(word)
    return {frozenset(own) for own in found.values()}


def said(output):
    return " ".join(output.text.split())


def tips(cli, folder, source, *options):
    tree = export(cli, folder, source, "newick", *options)[0].read_text("utf-8")
    return set(re.findall(r"[(,]([^(),:]+):", tree))


def again(rows, language, name, **cells):
    theirs = (row for row in rows if row["DOCULECT"] == language)
    return [row | {"DOCULECT": name, "ID": f"x{row['ID']}"} | cells for row in theirs]


@pytest.mark.parametrize("options", [[], ["--scorer", "lcsr"], ["--keep-gold"]])
def test_a_language_entered_twice_counts_once(lite, tmp_path, sample, options):
    lite("run", write_table(tmp_path / "once.tsv", sample), *options)
    twice = write_table(tmp_path / "twice.tsv", sample + again(sample, "Finnish", "Suomi"))
    assert "Suomi has the same words as Finnish" in said(lite("run", twice, *options))
    assert sets(lite, 2, kept=str.isdecimal) == sets(lite, 1)
    assert all(f"x{key}" in own for own in sets(lite, 2) for key in own if f"x{key}" in COPIED)
    assert of_run(lite, PATTERNS, 2) == of_run(lite, PATTERNS, 1) != []
    for source in (1, 2, "once", "twice"):
        lite("reconstruct", source)
    assert of_run(lite, FORMS, 4) == of_run(lite, FORMS, 3) != []
    assert of_run(lite, FORMS, 6) == of_run(lite, FORMS, 5) != []
    assert lite.sql("SELECT language, copy_of FROM families WHERE role = 'copy'") == [
        ("Suomi", "Finnish")
    ]


COPIED = {row["ID"] for row in again(table(SEEDS / "sample.tsv"), "Finnish", "")}


def test_a_copy_with_a_slip_and_gaps_is_a_copy_unless_asked(lite, tmp_path, sample):
    copy = again(sample, "German", "Deutsch")[:50]
    copy[0]["FORM"] += "h"
    path = write_table(tmp_path / "a.tsv", copy + sample)
    assert "Deutsch has the same words as German" in said(lite("run", path))
    assert sum(map(len, sets(lite, 1))) == 650
    assert "Deutsch" not in {row[1] for row in of_run(lite, PATTERNS, 1)}
    pair = lite("show", 1, "--meaning", copy[5]["CONCEPT"], "--pair", "Deutsch", "Dutch").stdout
    assert "Only what it stored" not in pair
    assert "same words" not in said(lite("run", path, "--witnesses", "Deutsch"))
    assert "Deutsch" in {row[1] for row in of_run(lite, PATTERNS, 2)}
    lite("predict", 1, "--language", "Deutsch")
    assert {row[0] for row in of_run(lite, FORMS, 3)} == {"Deutsch"}


@pytest.mark.parametrize(("name", "star"), [("Proto-West", ""), ("PWG", ""), ("Urwest", "*")])
def test_a_proto_language_is_no_witness_and_no_tip(lite, tmp_path, sample, name, star):
    rows = [row for row in sample if row["DOCULECT"] != "Dutch"]
    proto = [row | {"FORM": star + row["FORM"]} for row in again(sample, "Dutch", name)]
    assert "no tip of the tree" in said(lite("run", write_table(tmp_path / "a.tsv", rows + proto)))
    assert name not in {row[1] for row in of_run(lite, PATTERNS, 1)}
    taxon = name.replace("-", "_")
    assert len(tips(lite, tmp_path, 1)) == len(tips(lite, tmp_path, "a")) == 9
    assert taxon not in export(lite, tmp_path, 1, "nexus")[0].read_text("utf-8")
    for asked in (["--witnesses", name], ["--languages", f"{name},German,Czech"]):
        assert taxon in tips(lite, tmp_path, 1, *asked)
    page = data_of(lite, tmp_path, 1)
    drawn = {x[2] for own in page["trees"]["families"] for x in own["nodes"]} - {None}
    assert {page["languages"][x] for x in drawn} == {row["DOCULECT"] for row in rows}
    lite("reconstruct", "a")
    lite("reconstruct", write_table(tmp_path / "b.tsv", rows))
    assert of_run(lite, FORMS, 2) == of_run(lite, FORMS, 3) != []
    lite("reconstruct", 1, "--proto", name)
    assert {row[0] for row in of_run(lite, FORMS, 4)} == {name}
    lite("run", "a", "--witnesses", name)
    lite("predict", 1)
    assert name not in {row[0] for row in of_run(lite, FORMS, 6)} | {
        row[1] for row in of_run(lite, PATTERNS, 6)
    }
    assert name in {row[1] for row in of_run(lite, PATTERNS, 5)} and taxon in tips(
        lite, tmp_path, 5
    )


def test_codes_in_capitals_are_no_proto_languages(lite, tmp_path, sample):
    rows = [row | {"DOCULECT": row["DOCULECT"][:3].upper()} for row in sample]
    lite("run", write_table(tmp_path / "a.tsv", rows), "--scorer", "lcsr")
    assert lite.sql("SELECT role FROM families WHERE language = 'POL'") == [("witness",)]


def strangers(path, languages, labelled=False):
    """Three families, which all have the same word for a few meanings."""
    rows = [row for seed in range(3) for row in evolved_family(seed, languages, 80)]
    common = {"m0": tuple("mama"), "m1": tuple("kukuru")}
    rows = [
        row._replace(segments=common[row.meaning], label=row.meaning)
        if row.meaning in common
        else row
        for row in rows
    ]
    return write_rows(path, rows, labelled)


def test_unrelated_languages_have_nothing_to_reconstruct_or_predict(lexidb, tmp_path):
    summary = said(lexidb("run", strangers(tmp_path / "a.tsv", 1)))
    assert "No two languages are shown to be related" in summary and "reconstruct" not in summary
    assert max(map(len, sets(lexidb, 1))) == 3
    assert "nothing to reconstruct" in said(lexidb("reconstruct", 1))
    lexidb("predict", 1)
    assert lexidb.sql(FORMS) == lexidb.sql(PATTERNS) == []
    assert lexidb.sql("SELECT DISTINCT related FROM kinship") == [(0,)]


def test_each_family_has_its_own_ancestor_and_tree(lite, tmp_path):
    assert "make 3 families" in said(lite("run", strangers(tmp_path / "a.tsv", 3)))
    assert max(map(len, sets(lite, 1))) == 9
    lite("reconstruct", 1)
    ancestors = {f"Proto-F{seed}-0 group" for seed in range(3)}
    forms = of_run(lite, FORMS, 2)
    assert {row[0] for row in forms} == ancestors
    assert {row[0] for row in forms if row[1:4] == ("m0", 1, "m a m a")} == ancestors
    mixed = (
        "SELECT count(DISTINCT substr(language, 1, 2)) FROM patterns GROUP BY run_id, pattern_id"
    )
    assert set(lite.sql(mixed)) == {(1,)}
    lite("predict", 1, "--language", "F0-0")
    theirs = "SELECT label FROM cognate_sets WHERE language LIKE 'F0%'"
    assert set() < set(of_run(lite, "SELECT label FROM predictions", 3)) <= set(lite.sql(theirs))
    assert "between these 3 groups" in export(lite, tmp_path, 1, "newick")[1]
    page = data_of(lite, tmp_path, 1)
    assert len(page["trees"]["families"]) == 3 and "make 3 families" in page["kinship"]


def test_the_users_own_sets_are_reconstructed_whatever_the_test_says(lite, tmp_path):
    lite("run", strangers(tmp_path / "a.tsv", 1, labelled=True), "--keep-gold")
    for run, source in ((2, 1), (3, "a")):
        assert "2 of your own sets join languages" in said(lite("reconstruct", source))
        found = [row[:4] for row in of_run(lite, FORMS, run)]
        assert found == [("Proto", "m0", 1, "m a m a"), ("Proto", "m1", 1, "k u k u r u")]


@pytest.mark.parametrize("scorer", ["adaptive", "lcsr"])
def test_neither_names_nor_the_order_of_rows_change_a_result(lite, data, tmp_path, scorer):
    rows = [row for row in table(data / "train/chinese.tsv") if row["CONCEPT"] < "m"]
    names = sorted({row["DOCULECT"] for row in rows})
    found = []
    for run, order in ((1, names), (3, random.Random(0).sample(names, len(names)))):
        alias = {name: f"L{number:02}" for number, name in enumerate(order)}
        back = {alias[name]: name for name in names}
        own = [
            {key: row[key] for key in ("ID", "CONCEPT", "TOKENS")}
            | {"DOCULECT": alias[row["DOCULECT"]]}
            for row in rows
        ]
        random.Random(run).shuffle(own)
        lite("run", write_table(tmp_path / f"list{run}.tsv", own), "--scorer", scorer)
        lite("reconstruct", run)
        tree = export(lite, tmp_path, run, "newick")[0].read_text("utf-8")
        found.append(
            (
                sets(lite, run),
                sets(lite, run, "morpheme_sets", "source_id || '.' || morpheme"),
                of_run(lite, "SELECT source_id, probability FROM loans", run),
                of_run(lite, FORMS, run + 1),
                re.sub(r"L\d\d", lambda name, back=back: back[name[0]], tree),
            )
        )
    assert found[0] == found[1]


def test_marked_loans_are_in_no_table_of_correspondences_and_sway_no_prediction(
    lexidb, tmp_path, sample
):
    """All the French words are marked, in a column or by their labels."""
    plain = [row | {"COGID": row["COGID"].lstrip("-"), "LOAN": ""} for row in sample]
    rows = [
        row | ({"LOAN": "yes"} if at % 20 < 10 else {"COGID": f"-{row['COGID']}"})
        if row["DOCULECT"] == "French"
        else row
        for at, row in enumerate(plain)
    ]
    lexidb("run", write_table(tmp_path / "plain.tsv", plain))
    assert "correspondences: 60 words" in said(lexidb("run", write_table(tmp_path / "a.tsv", rows)))
    for query in ("SELECT language_a FROM correspondences", "SELECT language FROM patterns"):
        without, marked = (Counter(of_run(lexidb, query, run)) for run in (1, 2))
        assert without["French",] > 10 and marked["French",] == 0 and marked["Italian",] > 10
    for run in (1, 2):
        lexidb("reconstruct", run)
    assert of_run(lexidb, FORMS, 3) == of_run(lexidb, FORMS, 4)
    for query in (
        "SELECT source_id, probability FROM loans",
        "SELECT language_a, language_b, shared, p_value FROM kinship",
    ):
        assert of_run(lexidb, query, 1) == of_run(lexidb, query, 2)
    assert sets(lexidb, 1) == sets(lexidb, 2)
    assert "[trois]" in export(lexidb, tmp_path, 2, "latex")[0].read_text("utf-8").replace(
        "{", ""
    ).replace("}", "")
