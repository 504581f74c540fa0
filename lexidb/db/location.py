"""From what a user gives as `--db` to a URL, and to a name that is safe to print."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from lexidb.errors import BadArgument

_FORMS = "Give the path of an SQLite file, or postgresql://USER:PASSWORD@HOST:PORT/DATABASE."


def database_url(location: str | Path | None) -> URL:
    """The URL of `location`, else of LEXIDB_DB, else of ./lexidb.sqlite."""
    text = str(location or os.environ.get("LEXIDB_DB") or "lexidb.sqlite").strip()
    scheme, is_url, rest = text.partition("://")
    # No message repeats the text, and a mistyped URL must not become a file's name: either would
    # give its password away.
    if not is_url:
        if "password=" in text.lower() or ("@" in text and ":" in text[2 : text.rindex("@")]):
            raise BadArgument(f"The database's address is not a URL. {_FORMS}")
        return _sqlite(text)
    backend = scheme.partition("+")[0].lower()
    if backend == "sqlite":
        return _sqlite(rest.removeprefix("/"))
    if backend not in ("postgres", "postgresql"):
        raise BadArgument(f"lexidb keeps its data in SQLite or Postgres. {_FORMS}")
    try:
        return make_url(f"postgresql+psycopg://{_with_quoted_password(rest)}")
    except (ArgumentError, ValueError):
        raise BadArgument(f"The database's URL cannot be read. {_FORMS}") from None


def display_name(url: URL) -> str:
    if url.drivername == "sqlite":
        return str(url.database)
    public = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    return public.render_as_string()


def sqlite_uri(path: Path) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share stays part of the path."""
    return re.sub(r"^file://(?!/)", "file:////", path.as_uri())


def _sqlite(path: str) -> URL:
    if path in ("", ":memory:"):
        raise BadArgument(f"The database needs a file. {_FORMS}")
    return URL.create("sqlite", database=str(Path(path).expanduser().absolute()))


def _with_quoted_password(address: str) -> str:
    """People type a password as it is. Its tail, after an @, would be taken for the host."""
    options = re.search(r"\?(\w+=[^&@]*&)*password=|$", address)
    assert options is not None
    credentials, at, place = address[: options.start()].rpartition("@")
    query = address[options.start() :].replace("@", "%40")
    user, colon, password = credentials.partition(":")
    return f"{user}{colon}{quote(unquote(password), safe='')}{at}{place}{query}"
