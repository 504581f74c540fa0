"""Connections and transactions that behave alike on SQLite and Postgres."""

import json
import os
import signal
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, Row, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from lexidb.db import migrate, tables
from lexidb.db.location import database_url, display_name, sqlite_uri
from lexidb.errors import DatabaseError
from lexidb.system.extras import require
from lexidb.system.files import takes_new_files

__all__ = ["Connection", "Database", "DatabaseError", "Row", "now", "reserve"]

OLDEST_SQLITE = (3, 32)
"""Earlier ones take no more than 999 values in a statement."""
_WAIT_SECONDS = 600
"""How long an SQLite writer waits for another."""
_MIGRATING = threading.RLock()
"""Alembic, and the one connection to an empty stand-in, serve one thread at a time."""
_WRITER_LOCK = int.from_bytes(b"lexidb")


class Database:
    """An SQLite file or a Postgres database: `location`, else LEXIDB_DB, else ./lexidb.sqlite.

    It is created on the first write. Until then it reads as empty.
    """

    def __init__(self, location: str | Path | None = None) -> None:
        self._url = database_url(location)
        self.name = display_name(self._url)
        self._engine = _engine(self._url)
        self._ready = False
        self.last_result = ""
        """A sentence on the last result that was stored."""

    def __reduce__(self) -> tuple[type["Database"], tuple[str]]:
        """Another process opens it anew."""
        is_file = self._url.drivername == "sqlite"
        return Database, (
            f"sqlite:///{self.name}" if is_file else self._url.render_as_string(False),
        )

    def __repr__(self) -> str:
        return f"Database({self.name!r})"

    def exists(self) -> bool:
        """Whether it has been created. Raises if another release made it."""
        if not self._ready and not self._lacks_file():
            with self._transaction(self._engine) as connection:
                self._ready = migrate.is_current(connection, self.name)
        return self._ready

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A read-only transaction that sees one state of the database throughout."""
        if self.exists():
            with self._transaction(self._engine) as connection:
                yield connection
        else:
            with _MIGRATING, self._transaction(self._empty) as connection:
                yield connection

    @contextmanager
    def write(self, result: str = "") -> Iterator[Connection]:
        """A transaction that lands whole or not at all. Writers take turns.

        If it lands, and only then, `result` becomes `last_result`, even at a Ctrl-C.
        """
        if not self.exists():
            self.upgrade()
        with self._transaction(self._engine, write=True) as connection:
            yield connection
            if result:
                with _uninterrupted():
                    connection.commit()
                    self.last_result = result

    def give_back_space(self) -> None:
        """Shrink after a deletion, unless somebody else is at work or the disk is too full."""
        with suppress(DBAPIError), self._engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("VACUUM")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            else:
                names = ", ".join(f'"{name}"' for name in tables.metadata.tables)
                connection.exec_driver_sql(f"VACUUM (FULL, SKIP_LOCKED) {names}")

    def upgrade(self) -> tuple[str | None, str]:
        """Create the database or bring it up to date. Gives its format before and after."""
        if self._lacks_file() and not Path(self.name).parent.is_dir():
            raise DatabaseError(f"Cannot create {self.name}: its folder does not exist.")
        # With foreign keys on, rebuilding an SQLite table would delete the rows that refer to it.
        with (
            _MIGRATING,
            self._transaction(self._engine, write=True, foreign_keys=False) as connection,
        ):
            formats = migrate.upgrade(connection, self.name)
        self._ready = True
        return formats

    def _lacks_file(self) -> bool:
        return self._url.drivername == "sqlite" and not Path(self.name).exists()

    @cached_property
    def _empty(self) -> Engine:
        engine = _engine(URL.create("sqlite"))
        with self._transaction(engine, write=True) as connection:
            migrate.upgrade(connection, self.name)
        return engine

    @contextmanager
    def _transaction(
        self, engine: Engine, *, write: bool = False, foreign_keys: bool = True
    ) -> Iterator[Connection]:
        try:
            with engine.connect() as connection:
                if engine.dialect.name == "sqlite":
                    _begin_sqlite(connection, write, foreign_keys)
                else:
                    _begin_postgres(connection, write)
                yield connection
                if write:
                    connection.commit()
        except (DBAPIError, engine.dialect.loaded_dbapi.Error) as error:
            earlier = error.__context__
            while earlier is not None:
                if isinstance(earlier, KeyboardInterrupt):  # It can break off a statement midway.
                    raise earlier from None
                earlier = earlier.__context__
            cause = " ".join(str(getattr(error, "orig", error)).split())
            raise DatabaseError(f"Database {self.name}: {cause}") from None


def reserve(connection: Connection, table: str, count: int = 1) -> int:
    """The first of `count` consecutive new IDs for a table. None is ever given out again."""
    counter = tables.counter
    last = connection.scalar(
        counter.select().with_only_columns(counter.c.value).where(counter.c.name == table)
    )
    if last is None:
        connection.execute(counter.insert().values(name=table, value=count))
        return 1
    connection.execute(counter.update().where(counter.c.name == table).values(value=last + count))
    return int(last) + 1


def now() -> datetime:
    """The time in UTC, as it is stored."""
    return datetime.now(UTC).replace(tzinfo=None)


def _engine(url: URL) -> Engine:
    serializer = partial(json.dumps, ensure_ascii=False)
    if url.drivername == "sqlite":
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            found, needed = (
                ".".join(map(str, x)) for x in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
            )
            raise DatabaseError(
                f"lexidb needs SQLite {needed} or later, and this Python has {found}. Install "
                "Python from python.org or conda-forge, which bring a newer one."
            )
        engine = create_engine(
            url,
            poolclass=NullPool if url.database else StaticPool,
            json_serializer=serializer,
            connect_args={"timeout": 1, "check_same_thread": False},
        )
        if url.database:
            event.listen(engine, "do_connect", partial(_open_as_allowed, Path(url.database)))
        event.listen(engine, "connect", _leave_transactions_to_us)
        return engine
    require("postgres")
    return create_engine(
        url,
        poolclass=NullPool,
        json_serializer=serializer,
        connect_args={"connect_timeout": 10, "client_encoding": "utf8", **url.query},
    )


def _open_as_allowed(
    path: Path, _dialect: Any, _record: Any, arguments: list[Any], options: dict[str, Any]
) -> None:
    """Even to read, SQLite writes files beside the database, which get its permissions."""
    log, index = (Path(f"{path}-{suffix}") for suffix in ("wal", "shm"))
    if not path.exists():
        return
    if os.access(path, os.W_OK) and takes_new_files(path.parent):
        for file in (log, index):
            with suppress(OSError):
                if not os.access(file, os.W_OK):  # It was made while the database was read-only.
                    file.chmod(path.stat().st_mode)
        return
    # Only a log that holds something shows a writer at work, or changes that are not in the file.
    is_still = not log.exists() or not log.stat().st_size
    arguments[0] = f"{sqlite_uri(path)}?mode=ro{'&immutable=1' * is_still}"
    options["uri"] = True


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _leave_transactions_to_us(driver: sqlite3.Connection, _record: Any) -> None:
    driver.isolation_level = None  # Otherwise CREATE TABLE would survive a rollback.


def _begin_sqlite(connection: Connection, write: bool, foreign_keys: bool) -> None:
    connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
    connection.exec_driver_sql(f"PRAGMA query_only = {int(not write)}")
    if write:
        # For a new database. Larger pages store pairs sooner, but an edit may split a full one.
        _when_free(connection, "PRAGMA page_size = 8192")
        _when_free(connection, "PRAGMA journal_mode = WAL")
        _when_free(connection, "PRAGMA cache_size = -65536")
        _when_free(connection, "BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("BEGIN")
        _when_free(connection, "PRAGMA schema_version")  # The first read takes the snapshot.


def _when_free(connection: Connection, statement: str) -> None:
    """Wait here for other processes, not in SQLite, whose wait Ctrl-C cannot end."""
    driver: Any = connection.connection.driver_connection
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            driver.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _begin_postgres(connection: Connection, write: bool) -> None:
    if write:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
