import gzip
import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, NullPool, create_engine

from lexidb import Database
from lexidb.db import tables
from lexidb.db.location import database_url
from lexidb.system import resources

FROZEN = Path(__file__).parent / "frozen"
INTERFACE = {
    "lexicon": "dataset language meaning word_id source_id form segments",
    "gold_pairs": "dataset meaning word_a word_b level",
    "runs": "run_id kind dataset scorer status started_at finished_at",
    "pair_scores": "run_id meaning word_a word_b language_a language_b form_a form_b score",
    "cognate_sets": "run_id dataset meaning set_id label word_id source_id language form",
    "partitions": "run_id meaning status objective bound",
    "evaluations": "run_id dataset scorer metric scope value finished_at",
    "revisions": "dataset revision author created_at message",
    "kinship": "run_id dataset language_a language_b shared p_value",
    "morpheme_sets": "run_id dataset meaning set_id label word_id source_id language morpheme "
    "segments",
    "loans": "run_id dataset meaning word_id source_id language form probability donor_language "
    "donor_word_id",
    "patterns": "run_id dataset pattern_id language segment sites",
    "predictions": "run_id dataset meaning label language segments probability rank",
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
    for arguments in (("list",), ("run", "sample"), ("db", "upgrade")):
        assert "newer release" in lexidb.fails(*arguments)


def thaw(release, db, folder):
    """A frozen database as it is, or with its rows copied into Postgres's tables of that format."""
    path = folder / "test.sqlite"
    path.write_bytes(gzip.decompress((FROZEN / f"{release}.sqlite.gz").read_bytes()))
    if db == str(path):
        return
    engines = [create_engine(database_url(x), poolclass=NullPool) for x in (path, db)]
    with engines[0].begin() as frozen, engines[1].begin() as postgres:
        config = Config(attributes={"connection": postgres})
        config.set_main_option("script_location", str(resources.MIGRATIONS))
        command.upgrade(config, release)
        (old := MetaData()).reflect(frozen)
        for table in old.sorted_tables:
            rows = frozen.execute(table.select()).mappings().all()
            if rows and table.name != "alembic_version":
                postgres.execute(table.insert(), rows)


FORMATS = sorted(path.name[:4] for path in FROZEN.glob("*.sqlite.gz"))


@pytest.mark.parametrize(
    ("release", "db"),
    [*((own, "sqlite") for own in FORMATS), (FORMATS[0], "postgres")],
    indirect=["db"],
)
def test_a_frozen_database_opens_whole_and_can_be_edited(release, lexidb, tmp_path):
    """Each format has a database with every table filled, and the rows that its views showed."""
    thaw(release, lexidb.db, tmp_path)
    lexidb("db", "upgrade")
    views = json.loads(gzip.decompress((FROZEN / f"{release}.json.gz").read_bytes()))
    newest = lexidb.value("SELECT max(revision) FROM revisions")

    def check(names):
        for view in names:
            found = lexidb.sql(f"SELECT {', '.join(views[view][0])} FROM {view}")
            stored = [row.values() for row in views[view]]
            assert sorted(map(comparable, found)) == sorted(map(comparable, stored)), view

    check(views)
    lexidb("edit", "list", "set", "Ana:hand", "form=lime", "set=9")
    assert "'original'" in lexidb("export", "list@1", "--to", "tsv", "-o", tmp_path / "a").stdout
    lexidb("revert", "list@1")
    check(["pair_scores", "cognate_sets", "correspondences", "distances", "translations"])
    lexidb("revert", f"list@{newest}")
    check(["lexicon", "gold_pairs"])
    assert "hand" in lexidb("show", 1).stdout
    for scorer in ("pam:p", "hmm:h"):
        assert "Found" in lexidb("run", "list", "--scorer", scorer).stdout


def comparable(row):
    return repr([round(float(x), 12) if isinstance(x, int | float) else x for x in row])


def test_the_present_format_is_frozen():
    head = max(path.name[:4] for path in (resources.MIGRATIONS / "versions").glob("0*.py"))
    assert (FROZEN / f"{head}.sqlite.gz").exists(), "run: python tests/database/freeze.py"
