"""`.ci/lowest` also runs a few tests on the oldest SQLite itself."""

import sqlite3


def test_an_older_sqlite_is_refused_by_name(lite, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    said = lite.attempt("import", "sample")
    assert said.code and "needs SQLite 3.32 or later, and this Python has 3.31.1" in said.stderr
