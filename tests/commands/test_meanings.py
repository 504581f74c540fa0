"""Runs and exports of some meanings, and of the languages that cover them."""

import tomllib

import pytest
from exports import column, export, rows_of, save_rows

from benchmarks.detection import lexicon_in
from lexidb.lexicon.records import Meaning
from lexidb.readers import glosses
from lexidb.readers.formats.meaning_lists import choose_meanings
from lexidb.system.resources import SEEDS
from lexidb.writers import FORMATS

KNOWN = [Meaning(name) for name in ("hand", "to eat", "leg, foot", "fly (insect)", "plough")]


def test_the_named_lists_are_whole_and_in_concepticon():
    seeds = tomllib.loads((SEEDS / "meanings.toml").read_text("utf-8"))
    sizes = {name: len(set(own)) for name, own in seeds["lists"].items()}
    assert sizes == {"swadesh-100": 100, "swadesh-200": 200, "leipzig-jakarta": 100}
    named = {x for own in (*seeds["lists"].values(), *seeds["near"]) for x in own}
    assert named <= set(map(glosses.concept_name, map(str, range(5000))))


@pytest.mark.parametrize("name", ["swadesh-100", "Swadesh 100", "Leipzig–Jakarta"])
def test_a_named_list_goes_by_concepts_and_says_what_it_lacks(name):
    chosen, (note,) = choose_meanings(name, [*KNOWN, Meaning("agua"), Meaning("x7", "1233")])
    assert (
        chosen == ["hand", "to eat", "leg, foot", "agua", "x7"] and "None was found for A" in note
    )


def test_dyens_list_is_swadeshs(data):
    meanings = list(lexicon_in(data / "dyen/iedata-with-intro.txt").meanings.records().values())
    assert len(choose_meanings("swadesh-200", meanings)[0]) == 200


@pytest.mark.parametrize(
    "text",
    [
        "hand\neat\nleg, foot\nyak\n",
        '\ufeffMeaning\r\n\r\n HAND \r\nTo Eat\r\n"leg, foot"\r\nyak',
        "My list\nNo;Gloss\n#N/A;hand\n2;eat\n3;leg, foot\n4;yak\n",
        "hand;to eat;leg, foot;yak",
        "NUMBER\tCONCEPTICON_ID\n1\t1277\n2\t1336\n3\t2098\n4\t99999\n",
    ],
)
def test_a_file_of_meanings_is_read_as_people_type_it(tmp_path, text):
    (path := tmp_path / "some.txt").write_bytes(text.encode())
    chosen, (note,) = choose_meanings(str(path), KNOWN)
    assert chosen == ["hand", "to eat", "leg, foot"]
    assert note.endswith(("None was found for yak.", "None was found for 99999."))


def test_a_run_of_some_meanings_is_of_those_in_all_that_follows(lexidb, tmp_path):
    said = lexidb("run", "sample", "--meanings", "night,two,Three,four,eye").stdout
    assert "5 meanings, 50 words" in said
    lexidb("evaluate", 1)
    figures = lexidb.sql(
        "SELECT value FROM evaluations WHERE metric = 'bcubed_f' AND scope = 'all'"
    )
    assert figures[0] == figures[1]
    assert "mother" not in lexidb("diff", 1, "gold").stdout
    lexidb("reconstruct", 1)
    assert len(lexidb.sql("SELECT DISTINCT meaning FROM predictions")) == 5
    assert len(set(column(export(lexidb, tmp_path, 1, "tsv")[0], "CONCEPT"))) == 5
    lexidb("report", 1, "-o", tmp_path / "report.html")
    assert "5 of 60" in (tmp_path / "report.html").read_text("utf-8")
    for to in FORMATS:
        assert export(lexidb, tmp_path, 1, to, "--meanings", "night,two")[0].exists()


def test_coverage_is_of_the_chosen_meanings(lite, table, tmp_path):
    rows = [f"{x} {m} lima 1" for x in ("Ana", "Bek") for m in ("hand", "eye", "ear", "arm")]
    path = table(*rows, "Cor hand lima 1", "Cor eye mata 2")
    said = lite("run", path, "--scorer", "lcsr", "--min-coverage", 0.7).stdout
    assert "2 languages" in said and "Cor (2)" in said
    kept, _ = export(lite, tmp_path, "list", "tsv", "--meanings", "hand,eye", "--min-coverage", 1)
    assert len(rows_of(kept)) == 6
    assert "Cor (0)" in export(lite, tmp_path, "list", "nexus", "--meanings", "ear")[1]


@pytest.mark.parametrize("source", ["sample", "latest"])
def test_an_export_of_some_meanings_deletes_no_others_when_it_is_merged(lite, tmp_path, source):
    lite("run", "sample", "--scorer", "lcsr")
    path = export(lite, tmp_path, source, "tsv", "--meanings", "night", "--without", "Czech")[0]
    save_rows(path, rows_of(path)[1:])
    lite("update", "sample", path)
    assert lite.value("SELECT count(*) FROM lexicon") == 599
