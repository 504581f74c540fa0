import os
import signal
import subprocess
import sys
import time
from functools import partial

import psycopg
import pytest
from command_line import CommandLine

import lexidb as api
from benchmarks.databases import fresh_postgres, fresh_sqlite
from benchmarks.generated import family
from benchmarks.kills import kill_trials, snapshot
from lexidb.db import tables
from lexidb.db.results import Batch
from lexidb.db.runs import ActiveRun
from lexidb.jobs.detecting import running
from lexidb.jobs.detecting.meaning_task import MeaningTask
from lexidb.scorers.adaptive import Adaptive

resource = pytest.importorskip("resource", reason="these faults are made with POSIX calls")

LCSR = ("--scorer", "lcsr")


@pytest.fixture
def words(tmp_path):
    return family(tmp_path / "family.tsv", 8, 40)


def process(db, *arguments, **options):
    command = [sys.executable, "-m", "lexidb", "--db", db, *map(str, arguments)]
    return subprocess.Popen(
        command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
    )


def on_store(monkeypatch, number, action):
    """Do something when the rows of the nth batch are inserted, and not yet committed."""
    store, calls = Batch.store, []

    def wrapped(self, connection):
        store(self, connection)
        calls.append(1)
        if len(calls) == number:
            action(connection)

    monkeypatch.setattr(running, "STORE_AFTER_SECONDS", 0)
    monkeypatch.setattr(Batch, "store", wrapped)


def ctrl_c(_connection):
    signal.raise_signal(signal.SIGINT)


def assert_resumes_like_a_whole_run(cli, *arguments):
    db = api.Database(cli.db)
    assert cli.value("SELECT status FROM runs") == "interrupted"
    assert not any(snapshot(db).values())
    cli("resume")
    cli(*arguments)
    assert snapshot(db, 1) == snapshot(db, 2)
    assert cli.value("SELECT count(*) FROM learning") == 0


def test_kills_at_random_moments_lose_nothing_on_sqlite(words):
    assert kill_trials(fresh_sqlite, words, 5).total() == 5


def test_kills_at_random_moments_lose_nothing_on_postgres(words, postgres_server):
    assert kill_trials(partial(fresh_postgres, postgres_server), words, 4).total() == 4


def test_resume_does_only_what_is_left_and_ignores_later_imports(lexidb, words, table, monkeypatch):
    lexidb("run", words, "--keep-every", 3)
    on_store(monkeypatch, 31, ctrl_c)
    assert "lexidb resume 2" in lexidb.fails("run", words, "--keep-every", 3)
    assert "has not finished" in lexidb.fails("diff", 2)
    lexidb("import", table("New M0 tata"), "--name", "family", "--append")
    done, call = [], MeaningTask.__call__
    monkeypatch.setattr(MeaningTask, "__call__", lambda task, m: done.append(m) or call(task, m))
    monkeypatch.delattr(Adaptive, "bind")  # Nothing is learned again.
    lexidb("resume", 2, "--jobs", 1)
    assert done == list(range(30, 40))
    assert snapshot(api.Database(lexidb.db), 1) == snapshot(api.Database(lexidb.db), 2)
    assert "has finished" in lexidb.fails("resume", 2)


@pytest.mark.parametrize("job", [("induce",), ("sweep", "--scorers", "lcsr,nedit,aline")])
def test_other_jobs_resume_too(lite, words, monkeypatch, job):
    on_store(monkeypatch, 1 + (job[0] == "sweep"), ctrl_c)
    lite.fails(job[0], words, *job[1:])
    assert_resumes_like_a_whole_run(lite, job[0], words, *job[1:])


def test_a_lost_postgres_connection(postgres, postgres_server, words, monkeypatch):
    def cut(connection):
        pid = connection.connection.driver_connection.info.backend_pid
        with psycopg.connect(postgres_server) as other:
            other.execute("SELECT pg_terminate_backend(%s, 5000)", [pid])

    cli = CommandLine(postgres)
    on_store(monkeypatch, 5, cut)
    assert "lexidb resume 1" in cli.fails("run", words, *LCSR)
    assert_resumes_like_a_whole_run(cli, "run", words, *LCSR)


def test_a_full_disk(lite, tmp_path):
    def fails_past(size, *arguments):
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
        child = process(lite.db, *arguments, preexec_fn=limit)
        message = child.communicate()[1]
        assert (child.returncode, "Traceback" in message) == (1, False), message

    path = family(tmp_path / "large.tsv", 50, 60)
    api.run(api.Database(tmp_path / "compiled.sqlite"), path, scorer="lcsr")
    fails_past(50_000, "import", path)  # In the migration.
    fails_past(330_000, "import", path)
    assert lite.value("SELECT count(*) FROM lexicon") == 0
    lite("import", path)
    fails_past(1_200_000, "run", path, *LCSR)
    assert_resumes_like_a_whole_run(lite, "run", path, *LCSR)


def test_a_live_run_is_left_alone_and_a_silent_one_is_taken_over(lexidb, words, monkeypatch):
    on_store(monkeypatch, 3, ctrl_c)
    lexidb.fails("run", words, *LCSR)
    db = api.Database(lexidb.db)
    first, _ = ActiveRun.take_over(db, 1)
    assert "is running" in lexidb.fails("resume", 1)
    assert "still running" in lexidb.fails("delete", 1)
    with db.write() as connection:
        connection.execute(tables.run.update().values(host="elsewhere"))
    assert lexidb.value("SELECT status FROM runs") == "running"
    with pytest.raises(api.LexidbError, match="taken over"), first.write():
        pass
    with db.write() as connection:
        connection.execute(tables.run.update().values(heartbeat=tables.run.c.heartbeat - 130))
        assert connection.exec_driver_sql("SELECT status FROM runs").scalar() == "interrupted"
    assert_resumes_like_a_whole_run(lexidb, "run", words, *LCSR)


def test_two_runs_and_a_reader_share_a_new_database(db, words):
    writers = [process(db, "run", words, *LCSR) for _ in range(2)]
    cli, seen = CommandLine(db), set()
    while any(writer.poll() is None for writer in writers):
        seen.add(cli.value("SELECT count(*) FROM cognate_sets"))
        time.sleep(0.2)
    for writer in writers:
        assert writer.returncode == 0, writer.communicate()[1]
    assert seen <= {0, 320, 640}
    assert cli.value("SELECT count(*) FROM lexicon") == 320
    assert snapshot(api.Database(db), 1) == snapshot(api.Database(db), 2)


def test_dask_gives_the_same_rows_though_a_worker_is_killed(lite, words, monkeypatch):
    from benchmarks.cluster import local_cluster

    lite("run", words, "--jobs", 1)
    lite("induce", words, "--jobs", 1)
    with local_cluster(workers=2) as (address, workers):
        on_store(monkeypatch, 5, lambda _: os.kill(workers[0].pid, signal.SIGKILL))
        lite("run", words, "--scheduler", address)
        assert workers[0].wait(5) == -signal.SIGKILL
        lite("induce", words, "--scheduler", address)
    first, second, third, fourth = (snapshot(api.Database(lite.db), run) for run in (1, 2, 3, 4))
    assert (first, second) == (third, fourth)
