"""Fixtures for the public data, both databases and the command line."""

import os
import uuid
from pathlib import Path

import pytest
from command_line import CommandLine
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("LEXIDB_DATA", ROOT.parent / "shared" / "data")).absolute()
    if not folder.is_dir():
        pytest.skip("LEXIDB_DATA does not name a folder of the public word lists")
    return folder


@pytest.fixture
def postgres():
    """The URL of a new, empty database on the server that LEXIDB_TEST_POSTGRES names."""
    server = os.environ.get("LEXIDB_TEST_POSTGRES")
    if not server:
        pytest.skip("LEXIDB_TEST_POSTGRES does not name a throw-away Postgres server")
    import psycopg

    name = f"lexidb_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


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
