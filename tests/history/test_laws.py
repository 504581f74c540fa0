"""Finding sound laws, deriving words by them, and keeping the user's own."""

import random
from unittest.mock import patch

import pytest
from lists import case
from openpyxl import load_workbook

import lexidb as api
from benchmarks import laws as benchmark
from benchmarks.tables import table as rows_of
from benchmarks.tables import write_table
from lexidb import edits
from lexidb.errors import Conflict
from lexidb.jobs.comparing import laws as job

FORMS = "SELECT language, meaning, segments FROM predictions WHERE run_id = {}"
LAWS = "SELECT law, examples, exceptions FROM laws WHERE run_id = {} ORDER BY language, position"


@pytest.fixture
def family(tmp_path):
    return write_table(tmp_path / "family.tsv", benchmark.planted_family(1, 150, 3, 3))


@pytest.fixture
def words(table):
    return table(
        *("Proto mat tila 1", "Ana mat sila 1", "Bek mat tira 1"),
        *("Proto eye mata 2", "Ana eye mata 2", "Bek eye mata 2"),
        *("Proto one tasi 3", "Ana one tahi 3"),
        *("Proto five lima 4", "Ana five nima 4", "Bek five rima 4"),
    )


def file(folder, text):
    (path := folder / "my.laws").write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("seed", [11, 12])
def test_planted_laws_derive_unseen_words(seed, tmp_path):
    found = benchmark.measured(benchmark.planted_family(seed), tmp_path, "planted")
    assert found.exactly_right >= 0.98 and found.laws <= 12


def test_real_laws_derive_unseen_words(data, tmp_path):
    found = benchmark.measured(rows_of(data / "proto/purus.tsv"), tmp_path, "purus")
    assert found.distance < 0.16 and found.laws < 30


@pytest.mark.parametrize("source", ["judgements", "run"])
def test_tongan_has_s_for_t_before_i(lite, source):
    lite("run", case(100), "--keep-gold")
    assert "before i" in lite("show", 1, "--patterns").stdout
    lite("laws", 1 if source == "run" else case(100).stem)
    assert lite.sql("SELECT language, law FROM laws WHERE law LIKE 't > s%'") == [
        ("Ton", "t > s / _ i")
    ]


def test_a_written_file_gives_the_same_forms_on_any_threads(lexidb, family, tmp_path, monkeypatch):
    monkeypatch.setattr(job, "_WORDS_FOR_THREADS", 0)
    lexidb("laws", family, "-o", path := tmp_path / "found.laws", "--jobs", 1)
    lexidb("derive", "family", "--proto", "Proto", "--laws", path)
    rows = random.Random(0).sample(rows := rows_of(family), len(rows))
    lexidb("laws", write_table(tmp_path / "mixed.tsv", rows), "--proto", "Proto", "--jobs", 2)
    assert lexidb.sql(LAWS.format(1)) == lexidb.sql(LAWS.format(2)) == lexidb.sql(LAWS.format(3))
    follows = "SELECT count(*) FROM derivations WHERE run_id = {} AND follows = 1"
    assert lexidb.value(follows.format(1)) == lexidb.value(follows.format(2)) > 440
    path.write_text("// Mine", "utf-8")
    assert "--force" in lexidb.fails("laws", "family", "-o", path)
    assert path.read_text("utf-8") == "// Mine"


def test_derive_lists_the_words_that_do_not_follow(lexidb, words, tmp_path):
    path = file(tmp_path, "ana:\n s > h\n t > s / _ i\nBek, New:\n l > r\nNew:\n a > ∅ / _ #\n")
    output = lexidb("derive", words, "--proto", "Proto", "--laws", path)
    assert "1 attested word does not follow" in output.stdout and "n i m a" in output.stdout
    assert "has no language New" in output.stderr
    forms = {own[:2]: own[2] for own in lexidb.sql(FORMS.format(1))}
    assert len(forms) == 12 and forms["Ana", "mat"] == "s i l a"
    assert (forms["Bek", "one"], forms["New", "five"]) == ("t a s i", "r i m")
    assert lexidb.sql(LAWS.format(1))[:3] == [
        ("s > h", 1, 0),
        ("t > s / _ i", 1, 0),
        ("l > r", 2, 0),
    ]
    steps = lexidb("show", 1, "--meaning", "five", "--language", "New").stdout
    assert steps.index("r i m a") < steps.index("a > ∅ / _ #")


def test_a_mistake_is_named_by_line_and_stores_nothing(lite, words, tmp_path):
    path = file(tmp_path, "Ana:\n s > h\n t > s / i\n")
    lite("import", words)
    for command in (("derive", "list", "--laws", path), ("edit", "list", "laws", path)):
        assert "my.laws, line 3" in lite.fails(*command)
    assert "no sound laws" in lite.fails("derive", "list")
    assert lite.sql("SELECT (SELECT count(*) FROM runs), max(revision) FROM revisions") == [(0, 1)]


def test_a_reflex_may_be_one_morpheme_of_a_word(lite, table, tmp_path):
    path = table("Proto dust refu 1", "Ana dust efu+efu 1", "Proto two rua 2", "Ana two ko+ua 2")
    lite("derive", path, "--proto", "Proto", "--laws", file(tmp_path, "Ana:\n r > ∅"))
    assert lite.sql(LAWS.format(1)) == [("r > ∅", 2, 0)]
    assert lite.value("SELECT count(*) FROM derivations WHERE follows = 1") == 2


def test_her_laws_have_a_history(lexidb, words, tmp_path):
    def stored(name="list"):
        return lexidb("show", name, "--laws").stdout.strip()

    lexidb("import", words)
    lexidb("edit", "list", "laws", file(tmp_path, first := "Ana:\n  s > h  // 'it's' <b>"))
    lexidb("edit", "list", "laws", file(tmp_path, second := f"{first}\n  t > s / _ i"))
    lexidb("edit", "list", "set", "Ana:five", "form=lima")
    assert (stored(), stored("list@2")) == (second, first)
    assert "t > s / _ i" in lexidb("diff", "list@2", "list").stdout
    lexidb("derive", "list")
    assert lexidb.value("SELECT count(*) FROM derivations WHERE follows = 1") == 4
    assert "later changes" in lexidb.fails("edit", "list", "undo", 2)
    lexidb("edit", "list", "undo", 3)
    assert stored() == first
    lexidb("revert", "list@3")
    lexidb("export", "list", "--to", "tsv", "-o", path := tmp_path / "words.tsv")
    path.write_text(path.read_text("utf-8").replace("tahi", "taha"), "utf-8")
    lexidb("update", "list", path)
    assert stored() == second
    lexidb("delete", "dataset", "list", "--with-runs")
    assert lexidb.value("SELECT count(*) FROM statement") == 0


def test_laws_that_a_colleague_has_changed_are_not_overwritten(words, tmp_path):
    dataset = api.open(tmp_path / "a.sqlite").import_words(words)
    dataset.edit("set", "Ana:five", "form=lima")
    dataset.edit(edits.SetLaws("Ana:\n s > h"), seen_revision=1)
    with pytest.raises(Conflict, match="sound laws"):
        dataset.edit(edits.SetLaws("Ana:\n l > n"), seen_revision=2)


def test_a_trial_says_what_a_change_mends_and_breaks(words, tmp_path):
    trials = api.open(tmp_path / "a.sqlite").import_words(words).ancestor().laws
    found = trials.tried("Bek:\n l > r\nAna:\n t > s", "Bek:\n l > r", "Bek")
    meanings = (
        [x.word.meaning for x in own] for own in (found.mended, found.broken, found.changed)
    )
    assert list(meanings) == [["mat"], ["eye"], ["one"]]
    assert (found.language, found.lines) == ("Ana", [4])
    assert [own.line for own in trials.tried("Ana:\n t >", "").mistakes] == [2]


@pytest.mark.parametrize("command", ["laws", "derive"])
def test_an_interrupted_run_is_resumed_with_the_laws_that_it_had(lite, family, tmp_path, command):
    lite("import", family)
    lite("edit", "family", "laws", file(tmp_path, "L0:\n p > f"))
    lite(command, "family")
    with patch.object(job, "finish", side_effect=KeyboardInterrupt):
        lite.attempt(command, "family")
    lite("edit", "family", "laws", file(tmp_path, "L0:\n s > h"))
    lite("resume", 2)
    assert lite.sql(LAWS.format(1)) == lite.sql(LAWS.format(2)) != []


def test_a_paper_has_the_inventory_the_correspondences_and_the_laws(lite, family, tmp_path):
    def sheets(source, *options):
        path = tmp_path / "tables.xlsx"
        lite("export", source, "--to", "tables-xlsx", "-o", path, *options)
        return {own.title: [list(row) for row in own.values] for own in load_workbook(path)}

    lite("laws", family)
    found = sheets("family")
    assert list(found) == [
        "Cognate sets",
        "Correspondence patterns",
        "Proto-phonemes",
        "Sound laws",
    ]
    assert found == sheets(1) and found["Cognate sets"][0][2] == "Proto"
    assert {row[1] for row in found["Proto-phonemes"][1:]} == {
        f"*{sound}" for sound in "ptkbdgmnslrwjhaeiou"
    }
    header, *rows = found["Correspondence patterns"]
    assert header[2] == "Proto" and rows[0][2] == "*p" and rows[0][-2].startswith("*")
    assert len(found["Sound laws"]) - 1 == lite.value("SELECT count(*) FROM laws")
    lite("edit", "family", "laws", file(tmp_path, "L0, L2:\n p > f"))
    chosen = sheets("family", "--languages", "L2,L0")
    assert chosen["Correspondence patterns"][0][2:5] == ["Proto", "L2", "L0"]
    assert [row[:3:2] for row in chosen["Sound laws"][1:]] == [["L2", "p > f"], ["L0", "p > f"]]
    lite("export", "family", "--to", "latex", "-o", path := tmp_path / "tables.tex")
    assert "L0 & 1 & p {>} f &" in path.read_text("utf-8")
    lite("export", "family", "--to", "docx", "-o", tmp_path / "tables.docx")


def test_a_very_long_word_is_derived_and_teaches_nothing(lite, table):
    short = [
        f"{x} m{n} {y}{n}ta {n}" for n in ("a", "i", "u") for x, y in (("Proto", "p"), ("A", "f"))
    ]
    lite(
        "laws",
        table(*short, f"Proto long {'pa' * 45} 9", f"A long {'fa' * 45} 9"),
        "--proto",
        "Proto",
    )
    assert lite.sql(LAWS.format(1)) == [("p > f", 4, 0)]
