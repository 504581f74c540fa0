import gzip
import json
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from command_line import CommandLine

from lexidb import Database, resources
from lexidb.db import tables

FROZEN = Path(__file__).parent / "frozen"
INTERFACE = {
    "lexicon": "dataset language meaning word_id source_id form segments",
    "gold_pairs": "dataset meaning word_a word_b level",
    "runs": "run_id kind dataset scorer status started_at finished_at",
    "pair_scores": "run_id meaning word_a word_b language_a language_b form_a form_b score",
    "cognate_sets": "run_id dataset meaning set_id label word_id source_id language form",
    "partitions": "run_id meaning status objective bound",
    "evaluations": "run_id dataset scorer metric scope value finished_at",
    "kinship": "run_id dataset language_a language_b shared p_value",
    "matrix_scores": "family version power symbol_a symbol_b score",
}
LATER_REVISION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9000", "{head}"

def upgrade():
    op.add_column("word", sa.Column("later", sa.Text))
    if op.get_bind().dialect.name == "sqlite":  # Rebuild a parent table, as batch mode does.
        op.execute("PRAGMA legacy_alter_table = 1")
        with op.batch_alter_table("language", recreate="always"):
            pass
    {then}
"""


def row_counts(db):
    with Database(db).read() as connection:
        return {
            n: connection.exec_driver_sql(f"SELECT count(*) FROM {n}").scalar()
            for n in tables.metadata.tables
        }


@pytest.fixture
def later_release(tmp_path, monkeypatch):
    """Makes this release one with a further migration."""

    def release(then="pass"):
        folder = tmp_path / "migrations"
        if not folder.exists():
            shutil.copytree(
                resources.MIGRATIONS, folder, ignore=shutil.ignore_patterns("__pycache__")
            )
        head = max(p.name[:4] for p in (folder / "versions").glob("0*.py"))
        (folder / "versions/9000_later.py").write_text(LATER_REVISION.format(head=head, then=then))
        monkeypatch.setattr(resources, "MIGRATIONS", folder)

    return release


def test_the_migrations_make_the_tables_and_the_views_of_the_interface(lexidb):
    lexidb("db", "upgrade")
    with Database(lexidb.db).read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    for view, columns in INTERFACE.items():
        header = lexidb("sql", f"SELECT * FROM {view}", "--format", "csv").stdout
        assert header.strip().split(",")[: len(columns.split())] == columns.split()


def test_an_older_database_is_upgraded_whole_or_not_at_all(lexidb, later_release, monkeypatch):
    lexidb("run", "sample", "--scorer", "lcsr")
    before = row_counts(lexidb.db)
    later_release(then="op.execute('SELECT 1 FROM nowhere')")
    assert "lexidb db upgrade" in lexidb.fails("list")
    assert "nowhere" in lexidb.fails("db", "upgrade")
    later_release()
    assert "to 9000" in lexidb("db", "upgrade").stdout
    assert row_counts(lexidb.db) == before
    monkeypatch.undo()
    for command in (("list",), ("run", "sample"), ("db", "upgrade")):
        assert "newer release" in lexidb.fails(*command)


@pytest.mark.parametrize("release", sorted(path.name[:4] for path in FROZEN.glob("*.sqlite.gz")))
def test_a_frozen_database_opens_whole(release, tmp_path):
    """Each format has a database with every table filled, and the rows that its views showed."""
    path = tmp_path / "frozen.sqlite"
    path.write_bytes(gzip.decompress((FROZEN / f"{release}.sqlite.gz").read_bytes()))
    cli = CommandLine(str(path))
    cli("db", "upgrade")
    views = json.loads(gzip.decompress((FROZEN / f"{release}.json.gz").read_bytes()))
    for view, rows in views.items():
        found = cli.sql(f"SELECT {', '.join(rows[0])} FROM {view}")
        assert sorted(found, key=repr) == sorted((tuple(row.values()) for row in rows), key=repr)
    assert "hand" in cli("show", 1).stdout
    for scorer in ("pam:p", "hmm:h"):
        assert "Found" in cli("run", "list", "--scorer", scorer).stdout


def test_the_present_format_is_frozen():
    head = max(path.name[:4] for path in (resources.MIGRATIONS / "versions").glob("0*.py"))
    assert (FROZEN / f"{head}.sqlite.gz").exists(), "run: python tests/database/freeze.py"
