"""What Windows and macOS do otherwise than Linux, each imitated as its documentation has it."""

import errno
import getpass
import io
import json
import os
import signal
import stat
import subprocess
import sys
import threading
import time
import unicodedata
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest
import typer.core

from lexidb.db.location import sqlite_uri
from lexidb.system import files, parallel

CASES = Path(__file__).parent / "cases"
ROWS = "Ana hand lima 1", "Bel hand rima 1", "Čam hand ŋaʔ 2"


@pytest.fixture
def words(lite, table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lite("import", table(*ROWS))
    return lite


@pytest.fixture
def windows(monkeypatch):
    """No file that is open can be renamed, replaced or deleted. `excel` has those of others."""
    system = SimpleNamespace(excel=set(), pauses=[])

    def refusing(function):
        def call(*paths, **options):
            held = [*system.excel, *(Path(file.path) for file in psutil.Process().open_files())]
            if folder := options.get("dir_fd"):
                named = [Path(f"/proc/self/fd/{folder}/{paths[0]}").resolve()]
            else:
                named = [Path(path).absolute() for path in paths]
            if any(file.is_relative_to(path) for file in held for path in named):
                raise PermissionError(errno.EACCES, "Access is denied")
            return function(*paths, **options)

        return call

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(files, "WINDOWS", True)
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=system.pauses.append))
    return system


@pytest.fixture
def any_case(monkeypatch, tmp_path):
    """A file answers to its name in any case, composed or not, as on macOS."""

    def same(name):
        return unicodedata.normalize("NFC", name).lower()

    def lenient(function):
        def call(path, *arguments, **options):
            if isinstance(path, Path) and path.absolute().parent == tmp_path:
                path = next(
                    (x for x in tmp_path.iterdir() if same(x.name) == same(path.name)), path
                )
            return function(path, *arguments, **options)

        return call

    monkeypatch.setattr(os, "stat", lenient(os.stat))
    monkeypatch.setattr(io, "open", lenient(io.open))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("to", ["xlsx", "cldf"])
def test_an_export_is_not_made_in_a_private_folder(words, windows, monkeypatch, to):
    """Windows passes the rights of a folder of mode 0o700 to its files, which keep them."""
    private, modes, replace = [], [], os.replace

    def watched(draft, path):
        modes.append(Path(draft).parent.stat().st_mode)
        private.append(not modes[-1] & stat.S_IROTH)
        replace(draft, path)

    monkeypatch.setattr(os, "replace", watched)
    usual = os.umask(0o022)
    try:
        words("export", "list", "--to", to, "-o", "out")
    finally:
        os.umask(usual)
    assert private == [False]


def test_a_new_file_has_the_usual_mode_and_a_replaced_one_keeps_its_own(words):
    Path("usual").touch()
    words("export", "list", "--to", "tsv", "-o", "out.tsv")
    assert Path("out.tsv").stat().st_mode == Path("usual").stat().st_mode
    Path("out.tsv").chmod(0o600)
    words("export", "list", "--to", "tsv", "-o", "out.tsv", "--without", "Ana")
    assert stat.S_IMODE(Path("out.tsv").stat().st_mode) == 0o600


def test_a_workbook_that_excel_has_open_is_named_and_left_alone(words, windows, tmp_path):
    export = "export", "list", "--to", "xlsx", "-o", "out.xlsx"
    words(*export)
    before = Path("out.xlsx").read_bytes()
    windows.excel.add(tmp_path / "out.xlsx")
    message = words.fails(*export, "--without", "Ana")
    assert "out.xlsx: Access is denied. If Excel" in message
    assert Path("out.xlsx").read_bytes() == before and not list(tmp_path.glob(".lexidb*"))
    windows.excel.clear()
    words(*export, "--without", "Ana")
    assert Path("out.xlsx").read_bytes() != before


def test_a_folder_stays_as_it_was_when_one_of_its_files_is_open(words, windows, tmp_path):
    words("export", "list", "--to", "cldf", "-o", "out")
    Path("out/cognates.csv").unlink()
    before = contents(Path("out"))
    windows.excel.add(tmp_path / "out/languages.csv")
    message = words.fails("export", "list", "--to", "cldf", "-o", "out", "--without", "Ana")
    assert "languages.csv" in message and contents(Path("out")) == before


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_waited_for(words, windows, tmp_path):
    windows.excel.add(tmp_path / "out.tsv")
    files.time.sleep = lambda _: windows.excel.clear()
    words("export", "list", "--to", "tsv", "-o", "out.tsv")
    assert "lima" in Path("out.tsv").read_text("utf-8")


def test_a_file_that_cannot_be_read_while_open_says_so(words, windows, monkeypatch):
    words("export", "list", "--to", "xlsx", "-o", "out.xlsx")
    usual = io.open

    def locked(path, *arguments, **options):
        if Path(path).absolute() == Path("out.xlsx").absolute():
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(path, *arguments, **options)

    monkeypatch.setattr(io, "open", locked)
    assert "close it there" in words.fails("update", "list", "out.xlsx")
    assert "close it there" in words.fails("export", "list", "--to", "xlsx", "-o", "out.xlsx")


def test_no_command_moves_or_leaves_an_open_file(words, windows, tmp_path):
    words("run", "list", "--scorer", "lcsr")
    for to in ("tsv", "xlsx", "cldf", "nexus-beast", "docx"):
        words("export", "latest", "--to", to, "-o", f"out.{to}")
    words("report", "latest", "-o", "out.html")
    words("sql", "SELECT * FROM lexicon", "-o", "rows.csv")
    words("update", "list", "out.xlsx")
    words("delete", "run", "latest")
    assert not windows.pauses and not list(tmp_path.glob(".lexidb*"))
    assert not [file for file in psutil.Process().open_files() if str(tmp_path) in file.path]


@pytest.mark.parametrize("name", ["sets 12:30.tsv", "what?.tsv", "NUL", "con.tsv"])
def test_a_name_that_windows_lacks_is_refused(words, windows, name):
    assert "Windows has no file names" in words.fails("export", "list", "--to", "tsv", "-o", name)
    words("export", "list", "--to", "tsv", "-o", "concepts.tsv")


def test_a_folder_whose_rights_os_access_does_not_see_is_only_read(words, windows, monkeypatch):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "mkdir", denied)
    assert words.value("SELECT count(*) FROM lexicon") == 3
    assert "readonly" in words.fails("delete", "dataset", "list")
    assert "Access is denied" in words.fails("export", "list", "--to", "tsv", "-o", "out.tsv")


def test_a_database_on_a_share_has_no_host_in_its_uri():
    assert sqlite_uri(PureWindowsPath(r"\\lab\lists\a b.db")) == "file:////lab/lists/a%20b.db"
    assert sqlite_uri(PureWindowsPath(r"C:\lists\a.db")) == "file:///C:/lists/a.db"


@pytest.mark.parametrize("name", ["LITE.sqlite", "Lite.SQLITE-WAL"])
def test_the_database_is_not_written_over_in_another_case(words, any_case, name):
    assert "database itself" in words.fails("export", "list", "--to", "tsv", "-o", name, "--force")


def test_an_export_is_known_again_however_its_name_is_typed(words, any_case, tmp_path):
    words("export", "list", "--to", "tsv", "-o", "Čam.tsv")
    words("export", "list", "--to", "tsv", "-o", "c\u030cam.TSV", "--without", "Ana")
    (written,) = tmp_path.glob("*am.*")
    assert written.name == "Čam.tsv" and "Ana" not in written.read_text("utf-8")


def test_an_edited_sheet_is_known_again_however_its_name_is_typed(words, any_case, table):
    table(*ROWS, "Dor hand lim 1")
    words("run", "LIST.tsv", "--scorer", "lcsr")
    assert words.sql("SELECT dataset, count(*) FROM lexicon GROUP BY 1") == [("list", 4)]


def test_names_that_differ_in_case_are_two_files_where_the_disk_says_so(words):
    words("export", "list", "--to", "tsv", "-o", "Out.tsv")
    words("export", "list", "--to", "tsv", "-o", "out.tsv", "--without", "Ana")
    assert "Ana" in Path("Out.tsv").read_text("utf-8") and Path("out.tsv").exists()


@pytest.mark.parametrize("url", [r"..\forms.csv", "C:forms.csv", r"\\lab\lists\forms.csv"])
def test_cldf_metadata_cannot_leave_its_folder_by_a_windows_path(lite, tmp_path, url):
    text = (CASES / "26_cldf_slice_segments/Wordlist-metadata.json").read_text("utf-8")
    path = tmp_path / "Wordlist-metadata.json"
    path.write_text(text.replace('"forms.csv"', json.dumps(url)), "utf-8")
    assert "outside its folder" in lite.fails("import", path)


def test_a_starred_form_is_not_taken_for_a_pattern_of_files(words, monkeypatch):
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("ima", "other")
    for text in ("*v", "~", "$ima"):
        found = words("sql", "SELECT :x AS x", "--param", f"x={text}", "--format", "json").json()
        assert found == [{"x": text}]
    assert "'*v'" in words.fails("show", "*v")


def test_text_is_utf8_whatever_the_code_page(words):
    """Python is made to fail wherever lexidb would leave an encoding to the system."""
    commands = [
        ["check", "list.tsv", "--save-layout", "layout.toml", "--save-profile", "profile.tsv"],
        ["run", "list", "--scorer", "lcsr"],
        *(["export", "1", "--to", to, "-o", to] for to in ("tsv", "tsv", "cldf", "nexus-mrbayes")),
        ["export", "list", "--to", "tsv", "-o", "tsv"],
        ["report", "1", "-o", "report.html"],
        ["sql", "SELECT language, form FROM lexicon", "--format", "csv"],
    ]
    script = f"""import sys, warnings; from lexidb.cli import main
warnings.filterwarnings("error", category=EncodingWarning, module="lexidb")
for sys.argv[1:] in {commands!r}:
    try: main()
    except SystemExit as stop: assert not stop.code"""
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "-c", script],
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "LEXIDB_DB": words.db},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    assert "Čam,ŋaʔ\n".encode() in done.stdout


def test_a_revision_is_stored_when_windows_names_no_user(words, monkeypatch):
    for name in ("LEXIDB_AUTHOR", "LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setitem(sys.modules, "pwd", None)
    with pytest.raises((ImportError, OSError)):
        getpass.getuser()
    words("import", "list.tsv", "--name", "again")
    assert words.value("SELECT author FROM revisions WHERE dataset = 'again'") == ""


def test_a_run_needs_nothing_of_os_that_only_unix_has(words, monkeypatch):
    for name in ("fork", "sched_getaffinity", "getuid", "geteuid", "killpg", "fchmod", "sysconf"):
        monkeypatch.delattr(os, name)
    assert parallel.cores() == os.cpu_count()
    words("run", "list", "--jobs", "2")
    assert words.value("SELECT status FROM runs") == "finished"


def test_ctrl_break_stops_as_ctrl_c_does(words, monkeypatch):
    class Break(int):
        name = "SIGBREAK"

    handlers = {}
    windows = SimpleNamespace(**vars(signal))
    windows.Signals, windows.signal = [Break(21)], handlers.__setitem__
    monkeypatch.setattr("lexidb.cli.signal", windows)
    words("list")
    assert handlers == {21: signal.default_int_handler}


def test_ctrl_c_is_seen_during_a_long_task_though_it_ends_no_wait():
    """A signal that goes to another thread wakes the main one as little as Ctrl-C on Windows."""
    over = threading.Event()

    def task(_):
        time.sleep(0.1)
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)
        over.wait(20)

    usual, start = signal.signal(signal.SIGINT, signal.default_int_handler), time.monotonic()
    with suppress(KeyboardInterrupt), parallel.threads(2) as pool:
        list(pool(task, [1]))
    over.set()
    signal.signal(signal.SIGINT, usual)
    assert time.monotonic() - start < 10
