"""What `lexidb export` takes, what it refuses, and that it destroys nothing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from exports import column, export
from lists import case

import lexidb as api
from lexidb.writers import FORMATS, tsv


@pytest.fixture
def ran(lite, tmp_path):
    lite("run", shutil.copy(case(13), tmp_path / "list.tsv"), "--scorer", "lcsr")
    return lite


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_equal_input_gives_equal_bytes_on_any_database_and_in_any_process(lexidb, lite, tmp_path):
    folders = [tmp_path / "here", tmp_path / "there"]
    for folder, command in zip(folders, (lexidb, lite), strict=True):
        folder.mkdir()
        command("run", case(12), "--scorer", "lcsr", "--keep-gold")
    for to in FORMATS:
        api.export(api.Database(lexidb.db), 1, to, folders[0] / to)
    code = f"import lexidb as x\nfor f in {[*FORMATS]}: x.export(x.Database({lite.db!r}), 1, f, f)"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "-c", code], cwd=folders[1], env=environment, check=True)
    assert contents(folders[0]) == contents(folders[1])


def test_kept_labels_are_the_users_own(ran, tmp_path):
    ran("run", "list", "--scorer", "lcsr", "--keep-gold")
    assert column(export(ran, tmp_path, "latest", "tsv")[0], "COGID")[:6] == [
        *("13", "13", "14", "13", "20", "20")
    ]


def test_a_runs_export_shows_the_doubts_that_its_sets_lack(lite, tmp_path):
    lite("run", case(5), "--scorer", "lcsr", "--keep-gold")
    path, notes = export(lite, tmp_path, "latest", "tsv")
    assert column(path, "GOLD_LABEL") == ["1", "1, 2", "2", "1?"] and "GOLD_LABEL" in notes


def test_a_run_exports_the_words_that_it_saw(ran, tmp_path):
    ran("run", "list", "--scorer", "lcsr", "--languages", "Ana,New")
    ran("import", case(29), "--append")
    assert column(export(ran, tmp_path, 2, "tsv")[0], "ID") == ["1", "4", "5", "7"]
    assert column(export(ran, tmp_path, 1, "tsv", "--languages", "bek")[0], "ID") == ["2", "6"]
    assert len(column(export(ran, tmp_path, "list", "tsv")[0], "ID")) == 9


@pytest.mark.parametrize("constraints", ["transitive", "none"])
def test_an_induction_exports_to_every_format(ran, tmp_path, constraints):
    ran("induce", "list", "--constraints", constraints)
    paths = {to: export(ran, tmp_path, "latest", to)[0] for to in FORMATS}
    stored = ran.sql("SELECT label FROM cognate_sets WHERE run_id = 2 ORDER BY word_id")
    numbers = column(paths["tsv"], "COGID")
    assert all(map(str.isdecimal, numbers))
    named = [f"{number}={label}" for number, (label,) in zip(numbers, stored, strict=True)]
    assert column(paths["tsv"], "LEXIDB_LABEL") == named


def test_without_sets_there_are_words_but_no_matrix(lite, tmp_path):
    lite("import", case(19), "--name", "bare")
    path, notes = export(lite, tmp_path, "bare", "tsv")
    assert set(column(path, "COGID")) == {"0"} and "no judgements" in notes
    refusal = lite.fails("export", "bare", "--to", "nexus-beast", "-o", tmp_path / "x")
    assert "lexidb run bare" in refusal
    lite("run", "bare", "--scorer", "lcsr", "--partition", "none")
    assert "--partition none" in lite.fails("export", 1, "--to", "tsv", "-o", tmp_path / "x")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["1", "--to", "nexus-best"], "nexus-beast"),
        (["1", "--to", "tsv", "--outgroup", "Ana"], "for newick"),
        (["1", "--to", "nexus", "--reference", "x"], "for newick"),
        (["1", "--to", "newick", "--reference", "nowhere.nwk"], "nowhere.nwk"),
        (["1", "--to", "tsv", "--meanings", "swadesh-99"], "swadesh-100"),
        (["1", "--to", "tsv", "--min-coverage", "70"], "such as 0.7"),
        (["9", "--to", "tsv"], "no run 9"),
        (["lsit", "--to", "tsv"], "'list'"),
        (["1", "--to", "tsv", "--judgements", "original"], "for exporting a dataset"),
        (["list", "--to", "tsv", "--judgements", "other"], "original"),
        (["1", "--to", "tsv", "--loans", "merge"], "NEXUS"),
        (["1", "--to", "newick", "--languages", "Ana"], "from 2 to"),
        (["1", "--to", "tsv", "--languages", "Ana", "--without", "Ana"], "no language"),
    ],
)
def test_a_mistake_is_named(ran, tmp_path, arguments, cause):
    assert cause in ran.fails("export", *arguments, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("to", ["tsv", "xlsx", "cldf"])
def test_an_export_replaces_its_own_file_until_that_is_edited(ran, tmp_path, to):
    out = tmp_path / "out"
    out.mkdir() if to == "cldf" else out.touch()
    for source in (1, 1, "list"):
        ran("export", source, "--to", to, "-o", out)
    file = out / "cognates.csv" if to == "cldf" else out
    file.write_bytes(b"my corrections")
    before = contents(tmp_path)
    assert "has been changed" in ran.fails("export", 1, "--to", to, "-o", out)
    assert contents(tmp_path) == before
    ran("export", 1, "--to", to, "-o", out, "--force")
    assert file.read_bytes() != b"my corrections"


def test_the_users_files_are_safe(ran, tmp_path):
    def refusal(to, path, *options):
        return ran.fails("export", 1, "--to", to, "-o", path, *options)

    folder = tmp_path / "thesis"
    folder.mkdir()
    (folder / "notes.txt").write_text("mine")
    ran("report", 1, "-o", tmp_path / "report.html")  # This stores the tree.
    before = contents(tmp_path)
    assert "database itself" in refusal("tsv", ran.db, "--force")
    assert "database itself" in refusal("tsv", f"{ran.db}-wal", "--force")
    assert "database itself" in ran.fails("report", 1, "-o", ran.db, "--force")
    assert "imported into list" in refusal("tsv", tmp_path / "list.tsv")
    assert "--force" in refusal("tsv", folder / "notes.txt")
    assert "--force" in ran.fails("report", 1, "-o", folder / "notes.txt")
    assert "holds other things" in refusal("cldf", folder)
    assert "is a folder" in refusal("tsv", folder, "--force")
    assert "is a file" in refusal("cldf", folder / "notes.txt", "--force")
    assert "no folder" in refusal("tsv", tmp_path / "nowhere" / "out.tsv")
    assert contents(tmp_path) == before
    ran("export", 1, "--to", "cldf", "-o", folder, "--force")
    ran("export", "list", "--to", "cldf", "-o", folder)
    assert (folder / "notes.txt").read_text() == "mine" and (folder / "forms.csv").exists()


def test_a_failure_leaves_the_earlier_file_and_nothing_else(ran, tmp_path, monkeypatch):
    def fill_the_disk(path: Path, lines):
        path.write_text(next(lines))
        raise OSError(28, "No space left on device")

    out = export(ran, tmp_path, "list", "tsv")[0]
    before = contents(tmp_path), sorted(tmp_path.iterdir())
    monkeypatch.setattr(tsv, "write_lines", fill_the_disk)
    assert "No space left" in ran.fails("export", 1, "--to", "tsv", "-o", out)
    assert (contents(tmp_path), sorted(tmp_path.iterdir())) == before
