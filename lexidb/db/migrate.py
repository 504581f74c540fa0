"""Which format a database is in, and bringing it to this release's."""

import json
from typing import Any

from sqlalchemy import Connection, create_engine, inspect

from lexidb.db.tables import metadata
from lexidb.errors import DatabaseError, command
from lexidb.system import resources
from lexidb.system.cache import cached


def formats() -> list[str]:
    """The revisions, oldest first. File names give them, which saves loading Alembic."""
    files = (resources.MIGRATIONS / "versions").glob("[0-9]*.py")
    return sorted(file.name.partition("_")[0] for file in files)


def is_current(connection: Connection, name: str) -> bool:
    """True for this release's format and False for a database with no lexidb tables."""
    found = _format(connection, name)
    if found is not None and found != formats()[-1]:
        raise DatabaseError(
            f"{name} was made by an older release of lexidb. Run {command('db upgrade')} on it: "
            "that keeps everything in it."
        )
    return found is not None


def upgrade(connection: Connection, name: str) -> tuple[str | None, str]:
    """Run the missing migrations inside the connection's transaction."""
    before, latest = _format(connection, name), formats()[-1]
    if before is None and connection.dialect.name == "sqlite":
        for statement in json.loads(cached("format", _migration_files(), _first_statements)):
            connection.exec_driver_sql(statement)
    elif before != latest:
        _migrate(connection)
    return before, latest


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _migration_files() -> list[bytes]:
    return [path.read_bytes() for path in sorted(resources.MIGRATIONS.glob("**/*.py"))]


def _first_statements() -> bytes:
    """What the migrations make of an empty SQLite database. Alembic is slow to load."""
    with create_engine("sqlite://").begin() as connection:
        _migrate(connection)
        driver: Any = connection.connection.driver_connection
        return json.dumps(list(driver.iterdump())[1:-1]).encode()  # Without BEGIN and COMMIT.


def _format(connection: Connection, name: str) -> str | None:
    present = set(inspect(connection).get_table_names())
    if not {"alembic_version", "dataset", "counter"} <= present:
        if clashes := sorted(present & {"alembic_version", *metadata.tables}):
            raise DatabaseError(
                f"{name} belongs to another program (it has a table {clashes[0]!r}). "
                "Name another database."
            )
        return None
    found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if found not in formats():
        raise DatabaseError(
            f"{name} was made by a newer release of lexidb (format {found}; this release reads "
            f"up to {formats()[-1]}). Upgrade lexidb itself to open it."
        )
    return str(found)
