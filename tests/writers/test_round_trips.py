"""Exporting and importing again keeps every word, ID and judgement."""

from dataclasses import replace

import openpyxl
import pytest
from exports import column, export, rows_of, said, save_rows
from hypothesis import given, settings
from hypothesis import strategies as st
from lists import case, write_table
from pycldf import Dataset

from benchmarks.detection import lexicon_in
from lexidb.writers import FORMATS
from lexidb.writers.publication import Publication

TABLES = ["tsv", "cldf", "xlsx"]
CASES = [2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 16, 17, 19, 22, 23, 25, 26, 28, 30, 43, 51, 61, 77]


def through(to, word_list, path):
    notes = FORMATS[to].write(Publication("a list", word_list), path)
    if to == "cldf":
        assert Dataset.from_metadata(path / "Wordlist-metadata.json").validate()
    return lexicon_in(path), " ".join(notes)


@pytest.mark.parametrize("to", TABLES)
@pytest.mark.parametrize("number", CASES)
def test_a_case_comes_back(number, to, tmp_path):
    before = lexicon_in(case(number))
    after, _ = through(to, before, tmp_path / f"list.{to}")
    assert said(after) == said(before)


@pytest.mark.parametrize("to", TABLES)
@pytest.mark.parametrize("number", [3, 4, 5, 6, 16])
def test_sets_keep_their_labels_doubts_and_morphemes(number, to, tmp_path):
    def members(word_list):
        return sorted(
            (own.label, sorted((word_list.words.source_id[m.word], *m[1:3]) for m in own.members))
            for own in word_list.cognate_sets()
        )

    before = lexicon_in(case(number))
    assert members(through(to, before, tmp_path / f"list.{to}")[0]) == members(before)


@pytest.fixture(
    scope="module",
    params=["dyen/iedata-with-intro.txt", "kessler/comparanda.xml", "cldf/mixtecan", "train/ainu"],
)
def public_list(request, data):
    """The first meanings of a public list."""
    whole = lexicon_in(data / request.param)
    return whole.subset(whole.words.meaning <= 8).without_empty_sets()


@pytest.mark.parametrize("to", TABLES)
def test_a_public_list_comes_back_but_for_its_links(public_list, to, tmp_path):
    after, notes = through(to, public_list, tmp_path / f"list.{to}")
    assert ("cannot express links" in notes) == bool(public_list.links)
    assert said(after) == said(replace(public_list, links=public_list.links[:0]))
    kept = {word.source_id: {*word.extra.values(), word.form} for word in after.named_words()}
    assert all(
        set(word.extra.values()) <= kept[word.source_id] for word in public_list.named_words()
    )


LABELS = st.sampled_from(["", "1", "2", "-1", "007", "A", "-A", "1?", "1, 2", "B, A?", "I, me:3"])


@settings(max_examples=25)
@given(st.lists(LABELS, min_size=6, max_size=6), st.sampled_from(["COGID", "COGNACY"]))
def test_any_labels_come_back(tmp_path_factory, labels, header):
    folder = tmp_path_factory.mktemp("labels")
    rows = [f"L{i % 3} | m{i // 3} | t a | {label}" for i, label in enumerate(labels)]
    text = "\n".join([f"DOCULECT | CONCEPT | TOKENS | {header}", *rows])
    before = lexicon_in(write_table(folder / "in.tsv", text))
    for to in TABLES:
        assert said(through(to, before, folder / f"out.{to}")[0]) == said(before)


def test_slices_are_kept_by_cldf_and_said_to_be_lost_by_tables(tmp_path):
    before = lexicon_in(case(26))
    assert through("cldf", before, tmp_path / "cldf")[0].cognate_sets() == before.cognate_sets()
    assert "which segments" in through("tsv", before, tmp_path / "list.tsv")[1]


def test_cells_of_the_cases_are_written_back(lite, tmp_path):
    for number in (3, 6, 17):
        lite("import", case(number), "--name", f"case{number}")
    assert column(export(lite, tmp_path, "case3", "tsv")[0], "COGID") == ["7", "7", "-7", "-7"]
    assert column(export(lite, tmp_path, "case6", "tsv")[0], "COGIDS") == ["1 2", "1", "3 2"]
    path = export(lite, tmp_path, "case17", "tsv")[0]
    assert column(path, "_MY_NOTE") == ['said "lima', "", "#3"]
    assert column(path, "TOKENS")[1] == "r i m a h₂/ + n"


def test_ids_that_clash_after_appending_survive(lite, tmp_path):
    lite("import", case(2), "--name", "grown")
    lite("import", case(29), "--name", "grown", "--append")
    for to in TABLES:
        ids = lexicon_in(export(lite, tmp_path, "grown", to)[0]).words.source_id
        assert sorted(ids) == sorted("1234567812")


@pytest.mark.parametrize("to", TABLES)
def test_a_runs_export_reads_back_as_the_runs_sets(lexidb, to, tmp_path):
    """The source's own labels, under whatever header, must not win over the run's."""
    source = """ID | DOCULECT | CONCEPT | TOKENS | CogID | Cognateset_ID | COGNACY | COGIDS
        a | Ana | hand | l i m a | !1 | 1 | 1 | 1
        b | Bek | hand | r i m + a | 2 | 2 | 2 | 2 3
        c | Cor | hand | p o k | 1 | 1 | 1 | 1"""
    lexidb("run", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr")
    lexidb("import", export(lexidb, tmp_path, "latest", to)[0], "--judgements", "found")
    assert lexidb.sql("SELECT word_a, word_b FROM gold_pairs") == [(1, 2)]
    parts = "SELECT count(*) FROM gold_sets WHERE is_current = 1 AND morpheme IS NOT NULL"
    assert lexidb.value(parts) == 4


def test_corrections_to_numbered_labels_reach_the_users_own_sets(lite, tmp_path):
    source = """DOCULECT | CONCEPT | TOKENS | COGNACY
        Ana | hand | l i m a | A
        Bek | hand | r i m a | B
        Cor | hand | k a i | A?
        Ana | eye | m a t a | A
        Bek | eye | m a k a | -A"""
    lite("run", write_table(tmp_path / "own.tsv", source), "--scorer", "lcsr", "--keep-gold")
    found = export(lite, tmp_path, "latest", "xlsx")[0]
    assert {"A", "B", "-A"} <= {row[5] for row in openpyxl.load_workbook(found).active.values}
    path = export(lite, tmp_path, "own", "tsv")[0]
    rows = rows_of(path)
    assert rows[0]["COGID"] != rows[3]["COGID"] == rows[4]["COGID"].removeprefix("-")
    rows[1]["COGID"] = rows[0]["COGID"]
    save_rows(path, rows)
    lite("import", path, "--judgements", "second")
    labels = "SELECT label, level FROM gold_sets WHERE is_current = 1 ORDER BY word_id"
    assert [label + "?" * (level == "doubtful") for label, level in lite.sql(labels)] == [
        *("A", "A", "A?", "A", "-A")
    ]
    earlier = export(lite, tmp_path, "own", "tsv", "--judgements", "original")[0]
    assert len(set(column(earlier, "COGID")[:2])) == 2
