"""Kills `lexidb run FILE` at random moments, and checks that nothing is lost or half done.

A trial starts from no database, so a kill may hit the migration, the import or the run. The victim
is forked from this process with everything loaded, which aims the kills at the work and not at
Python's start, and it stores after every meaning.
"""

import multiprocessing
import os
import random
import signal
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

import lexidb
from lexidb.jobs.detecting import running

RESULT_VIEWS = (
    *("morpheme_sets", "word_families", "loans", "patterns", "pattern_sites", "regularity"),
    *("pair_scores", "cognate_sets", "partitions", "evaluations"),
    *("alignments", "distances", "kinship", "word_confidence", "run_notes"),
)
Snapshot = dict[str, Counter[tuple[object, ...]]]


def snapshot(db: lexidb.Database, run_id: int | None = None) -> Snapshot:
    """The rows of every result view, of one run or of all, without the run's number and times."""
    only = "" if run_id is None else f" WHERE run_id = {run_id}"
    return {
        view: Counter(
            tuple(value for key, value in row.items() if key not in ("run_id", "finished_at"))
            for row in lexidb.sql(db, f"SELECT * FROM {view}{only}")
        )
        for view in RESULT_VIEWS
    }


def digest(db: lexidb.Database, run_id: int) -> dict[str, int]:
    """As `snapshot`, for a run too large to hold: the sum of the hashes of each view's rows."""
    sums = {}
    with db.read() as connection:
        for view in RESULT_VIEWS:
            rows = connection.exec_driver_sql(f"SELECT * FROM {view} WHERE run_id = {run_id}")
            kept = [key for key in rows.keys() if key not in ("run_id", "finished_at")]  # noqa: SIM118
            sums[view] = sum(hash(repr(row)) for row in rows.columns(*kept))
    return sums


def kill_trials(
    fresh: Callable[[], AbstractContextManager[str]], path: Path, trials: int, seed: int = 0
) -> Counter[str]:
    """How many kills fell in each stage. `fresh` gives empty databases. Raises on any fault."""
    with fresh() as location:
        db = lexidb.Database(location)
        expected, words = snapshot(db, lexidb.run(db, path)), _words(db)
    duration = min(_duration(fresh, path) for _ in range(2))
    chance, stages = random.Random(seed), Counter[str]()
    for trial in range(trials):
        with fresh() as location:
            victim = _victim(location, path)
            time.sleep(duration * (trial + chance.random()) / trials)
            os.kill(victim.pid or 0, signal.SIGINT if chance.random() < 0.25 else signal.SIGKILL)
            victim.join()
            stages[_recover(lexidb.Database(location), path, words, expected)] += 1
    return stages


def _duration(fresh: Callable[[], AbstractContextManager[str]], path: Path) -> float:
    with fresh() as location:
        start = time.monotonic()
        _victim(location, path).join()
        return time.monotonic() - start


def _victim(location: str, path: Path) -> multiprocessing.process.BaseProcess:
    def work() -> None:
        running.STORE_AFTER_SECONDS = 0
        with suppress(KeyboardInterrupt):
            lexidb.run(lexidb.Database(location), path)

    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    return process


def _recover(db: lexidb.Database, path: Path, words: int, expected: Snapshot) -> str:
    if Path(db.name).is_file():
        with closing(sqlite3.connect(db.name)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with db.write() if db.exists() else db.read():
        pass  # Postgres may still be ending the victim's transaction.
    assert _words(db) in (0, words), "half an import"
    statuses = [row["status"] for row in lexidb.sql(db, "SELECT status FROM runs")]
    assert statuses in ([], ["interrupted"], ["finished"]), statuses
    if statuses == ["finished"]:
        stage = "after the run"
    else:
        assert not any(snapshot(db).values()), "half a result"
        stage = "during the run" if statuses else "before the run"
        lexidb.resume(db) if statuses else lexidb.run(db, path)
    assert snapshot(db) == expected, "another result"
    return stage


def _words(db: lexidb.Database) -> int:
    return int(lexidb.sql(db, "SELECT count(*) AS n FROM lexicon")[0]["n"])
