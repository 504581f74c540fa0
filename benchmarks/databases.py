"""Empty databases that are thrown away afterwards."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory


@contextmanager
def fresh_sqlite() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        yield f"{folder}/lexidb.sqlite"


@contextmanager
def fresh_postgres(server: str) -> Iterator[str]:
    """`server` is the URL of any database on it."""
    import psycopg

    name = f"lexidb_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{server.rpartition('/')[0]}/{name}"
    finally:
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
