"""Exports and decisions that each release wrote are merged by this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from command_line import CommandLine
from edited_tables import Table, pairs, word

FROZEN = sorted((Path(__file__).parent / "frozen").glob("*.files.zip"))


@pytest.fixture(params=FROZEN, ids=lambda path: path.name[:4])
def cli(request, tmp_path, monkeypatch):
    shutil.unpack_archive(request.param, tmp_path)
    monkeypatch.chdir(tmp_path)
    cli = CommandLine("lexidb.sqlite")
    cli("db", "upgrade")
    return cli


def test_an_unedited_export_changes_nothing(cli):
    """If this fails after a change to a writer, exports that have no record would be misread."""
    names = [f"{stem}.{to}" for stem in ("words", "run") for to in ("tsv", "xlsx", "cldf")]
    for name in (*names, "part.tsv", "list.tsv"):
        assert cli("update", "list", name).stdout.startswith("Nothing changes"), name
    cli("delete", "run", 1)
    for name in ("run.tsv", "run.xlsx", "run.cldf", "part.tsv", "merged.tsv", "merged.json"):
        cli("update", "list", name)
    assert cli.value("SELECT max(revision) FROM revisions") == 3


@pytest.mark.parametrize("name", ["words.tsv", "run.tsv", "run.xlsx"])
def test_one_edited_cell_is_one_change_even_after_the_run_is_deleted(cli, name):
    cli("delete", "run", 1)
    with Table(Path(name)) as table:
        table.of("Bek", "mother")["COGID"] = "77"
    assert ": 1 change." in cli("update", "list", name).stdout


@pytest.mark.parametrize("name", ["deleted.tsv", "deleted.xlsx"])
def test_an_export_of_a_run_that_was_deleted_earlier_is_merged_in_the_end(cli, name):
    with Table(Path(name)) as table:
        table.of("Bek", "mother")["COGID"] = "77"
    if (first := cli.attempt("update", "list", name)).code:
        assert "lexidb run list@1" in first.stderr
        cli("run", "list@1", "--scorer", "lcsr", "--threshold", 0.6)
        first = cli("update", "list", name)
    assert ": 1 change." in first.stdout


@pytest.mark.parametrize("name", ["deleted.tsv", "deleted.xlsx"])
def test_the_sets_of_a_run_that_is_only_like_the_deleted_one_are_no_corrections(cli, name):
    if not cli.attempt("update", "list", name, "--dry-run").code:
        assert cli.value("SELECT count(*) FROM deleted_run") == 1  # This format keeps its sets.
        return
    with Table(Path(name)) as table:
        table.of("Bek", "mother")["COGID"] = "77"
    cli("run", "list@1", "--scorer", "lcsr", "--threshold", 0.6)
    with closing(sqlite3.connect("lexidb.sqlite")) as connection, connection:
        # As a later release might have found it: Ana's word for the moon is alone.
        connection.execute("INSERT INTO run_set SELECT max(id), 99, 'moon-9', NULL FROM run")
        connection.execute(
            "UPDATE run_word SET set_id = 99, confidence = 0.11 "
            "WHERE run_id = (SELECT max(id) FROM run) AND word_id = "
            "(SELECT word_id FROM lexicon WHERE language = 'Ana' AND meaning = 'moon')"
        )
    said = cli.attempt("update", "list", name)
    assert said.code and "would pass for your corrections" in said.stderr
    said = cli.attempt("update", "list", name, "--ignore", "CONFIDENCE", "--dry-run")
    if name.endswith("tsv"):  # It says what its sets were.
        assert ": 1 change." in said.stdout and "'mother'" in said.stdout
    else:
        assert "'moon'" in said.text


def test_a_cleared_column_of_confidence_lets_no_other_run_stand_in(cli):
    with Table(Path("deleted.tsv")) as table:
        for row in table.rows:
            row["CONFIDENCE"] = ""
    said = cli.attempt("update", "list", "deleted.tsv")
    if cli.value("SELECT count(*) FROM deleted_run"):
        assert "no difference" in said.stdout
    else:
        assert said.code and "lexidb run list@1" in said.stderr
    assert cli.value("SELECT max(revision) FROM revisions") == 3


def test_a_file_that_was_merged_earlier_goes_on(cli):
    assert (17, 19) not in pairs(cli)
    with Table(Path("merged.tsv")) as table:
        table.of("Ana", "hand")["FORM"] = "lime"
        table.of("Dun", "eye")["FORM"] = "moto"
    cli("update", "list", "merged.tsv")
    assert word(cli, 1, "form") == ("lime",)
    assert cli.sql("SELECT form FROM lexicon WHERE language = 'Dun'") == [("moto",)]
    with Table(Path("merged.tsv")) as table:
        table.of("Cor", "moon")["COGID"] = table.of("Ana", "moon")["COGID"]
    cli("update", "list", "merged.tsv")
    assert (17, 19) in pairs(cli)


def test_decisions_that_were_merged_earlier_can_be_corrected(cli):
    saved = json.loads(Path("merged.json").read_text())
    saved["decisions"] = [{"word_id": 16, "note": "odd"}]
    Path("merged.json").write_text(json.dumps(saved))
    cli("update", "list", "merged.json")
    assert (14, 16) in pairs(cli) and word(cli, 16, "extra") == ('{"NOTE": "odd"}',)
    cli("update", "list", "decisions.json")
    assert {(14, 15), (15, 16)} & set(pairs(cli)) == {(15, 16)}
