import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from command_line import CommandLine

import lexidb as api
from lexidb import Database, LexidbError

SECRET = "s3cr3t"


def test_reading_makes_no_database(lite):
    assert "Nothing is stored" in lite("list").stderr
    assert lite.value("SELECT count(*) FROM lexicon") == 0
    assert "no run 1" in lite.fails("delete", 1)
    assert "No run fits" in lite.fails("resume")
    assert not Path(lite.db).exists()


def test_the_option_wins_over_the_environment_and_that_over_the_default(
    lite, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    lite("db", "upgrade", "--db", "50% a?b#c.sqlite")
    lite("--db", "sqlite:///before.sqlite", "db", "upgrade")
    CommandLine("")("db", "upgrade")
    assert {p.name for p in tmp_path.iterdir()} == {
        "50% a?b#c.sqlite",
        "before.sqlite",
        "lexidb.sqlite",
    }


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM word",
        "DROP VIEW lexicon",
        "SELECT 1; DELETE FROM word",
        "COMMIT; DELETE FROM word",
        "WITH gone AS (DELETE FROM word RETURNING id) SELECT * FROM gone",
        "SELECT * INTO copied FROM word",
        "PRAGMA query_only = 0",
        "ATTACH '{folder}/other.sqlite' AS other",
        "VACUUM INTO '{folder}/other.sqlite'",
    ],
)
def test_sql_cannot_write(lexidb, table, tmp_path, query):
    lexidb("import", table("A hand lima"))
    assert "read-only" in lexidb.fails("sql", query.format(folder=tmp_path))
    assert lexidb.value("SELECT count(*) FROM lexicon") == 1
    assert not (tmp_path / "other.sqlite").exists()


def test_sql_takes_its_text_literally_and_loses_no_column(lexidb, table):
    lexidb("import", table("O'Ana');-- 100%:x\\n lima"))
    query = (
        "SELECT language, meaning, form AS x, word_id AS x FROM lexicon WHERE meaning LIKE '%:x%'"
    )
    assert lexidb.sql(query) == [("O'Ana');--", "100%:x\\n", "lima", 1)]


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:{secret}@127.0.0.1:{port}/x",
        "postgres://me:a@{secret}/%@127.0.0.1:{port}/x",
        "postgresql://me@127.0.0.1:{port}/x?password={secret}",
        "postgresql://me@127.0.0.1:{port}/x?sslmode=disable&password=a@{secret}",
        "postgresql://me:{secret}@127.0.0.1:port/x",
        "postgresql:/me:{secret}@127.0.0.1:{port}/x",
        "mysql://me:{secret}@127.0.0.1:{port}/x",
        "host=127.0.0.1 port={port} password={secret}",
    ],
)
def test_a_password_is_never_shown(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        cli = CommandLine(address.format(secret=SECRET, port=unanswered.getsockname()[1]))
        message = cli.fails("run", "sample")
    assert "Error" in message
    assert SECRET not in message
    assert not list(tmp_path.iterdir())


def test_a_password_is_never_stored(postgres):
    cli = CommandLine(postgres.replace("@", f":{SECRET}@"))
    shown = cli("run", "sample", "--scorer", "lcsr").text + cli("db", "upgrade").text
    stored = [cli.sql(f"SELECT * FROM {table}") for table in ("run", "source", "dataset")]
    assert SECRET not in f"{shown} {stored} {Database(cli.db)}"


def test_a_file_that_is_not_ours_is_left_alone(tmp_path):
    text, foreign = tmp_path / "words.tsv", tmp_path / "other.sqlite"
    text.write_text("not a database, but somebody's word list\n" * 20)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE word (x)")
    for path, cause in ((text, "not a database"), (foreign, "another program")):
        before = path.read_bytes()
        assert cause in CommandLine(str(path)).fails("run", "sample")
        assert path.read_bytes() == before
    with pytest.raises(LexidbError, match="folder does not exist"):
        Database(tmp_path / "nowhere" / "x.sqlite").upgrade()


def test_threads_can_read_a_database_that_is_not_there_yet(tmp_path):
    project = api.open(tmp_path / "none.sqlite")
    with ThreadPoolExecutor(4) as pool:
        assert all(found.empty for found in pool.map(project.list, ["datasets"] * 40))
