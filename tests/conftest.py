"""Fixtures for the public data, both databases, the command line and both browsers."""

import gc
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from command_line import CommandLine
from hypothesis import settings

from benchmarks.databases import fresh_postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

gc.set_threshold(200_000)  # As the command line does.

ROOT = Path(__file__).parent.parent


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LEXIDB_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("LEXIDB_DATA", ROOT.parent / "shared" / "data")).absolute()
    if not folder.is_dir():
        pytest.skip("LEXIDB_DATA does not name a folder of the public word lists")
    return folder


@pytest.fixture
def postgres_server():
    server = os.environ.get("LEXIDB_TEST_POSTGRES")
    if not server:
        pytest.skip("LEXIDB_TEST_POSTGRES does not name a throw-away Postgres server")
    return server


@pytest.fixture
def postgres(postgres_server):
    """The URL of a new, empty database."""
    with fresh_postgres(postgres_server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """The location of an empty database of each kind in turn."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    return str(tmp_path / "test.sqlite")


@pytest.fixture
def lexidb(db):
    return CommandLine(db)


@pytest.fixture
def lite(tmp_path):
    return CommandLine(str(tmp_path / "lite.sqlite"))


@pytest.fixture
def table(tmp_path):
    """Writes a long table from rows such as "Ana hand lima 1"; the label may be left out."""

    def write(*rows, name="list"):
        lines = ["DOCULECT CONCEPT FORM COGID", *rows]
        path = tmp_path / f"{name}.tsv"
        path.write_text("".join("\t".join(line.split()) + "\n" for line in lines), "utf-8")
        return path

    return write


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def open_browser(request, tmp_path_factory):
    from browser_page import Page

    from benchmarks.browsers import is_installed, start_browser

    if not is_installed(request.param):
        pytest.skip(f"{request.param} or its driver is not installed")
    downloads = tmp_path_factory.mktemp("downloads")
    with start_browser(request.param, downloads) as browser:
        yield Page(browser, downloads)


@pytest.fixture
def page(open_browser):
    """It must log nothing. A request, which its policy forbids, would be logged."""
    yield open_browser
    errors, open_browser.errors[:] = open_browser.errors[:], []
    assert errors == []


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """The environment in which Python imports lexidb from its wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    environment = {key: value for key, value in os.environ.items() if key != "LEXIDB_DB"}
    environment["PYTHONPATH"] = str(folder / "site")
    return environment
