"""Cognate detection for historical linguists. docs/python.md describes this API.

Each name is loaded when first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexidb.db.engine import Database as Database
    from lexidb.errors import LexidbError as LexidbError
    from lexidb.jobs.deleting import delete_dataset as delete_dataset
    from lexidb.jobs.deleting import delete_model as delete_model
    from lexidb.jobs.deleting import delete_run as delete_run
    from lexidb.jobs.diffing import diff as diff
    from lexidb.jobs.evaluating import evaluate_run as evaluate_run
    from lexidb.jobs.exporting import export as export
    from lexidb.jobs.importing import import_file as import_file
    from lexidb.jobs.importing.checking import check as check
    from lexidb.jobs.importing.fetching import fetch as fetch
    from lexidb.jobs.inducing import induce as induce
    from lexidb.jobs.papers import reproduce as reproduce
    from lexidb.jobs.querying import sql as sql
    from lexidb.jobs.reporting import report as report
    from lexidb.jobs.resuming import resume as resume
    from lexidb.jobs.running import run as run
    from lexidb.jobs.sweeping import Grid as Grid
    from lexidb.jobs.sweeping import pick_and_report as pick_and_report
    from lexidb.jobs.sweeping import sweep as sweep
    from lexidb.jobs.training import train as train
    from lexidb.readers.options import ReadOptions as ReadOptions
    from lexidb.scorers.protocol import ScorerOptions as ScorerOptions

_MODULES = {
    "Database": "db.engine",
    "Grid": "jobs.sweeping",
    "LexidbError": "errors",
    "ReadOptions": "readers.options",
    "ScorerOptions": "scorers.protocol",
    "check": "jobs.importing.checking",
    "delete_dataset": "jobs.deleting",
    "delete_model": "jobs.deleting",
    "delete_run": "jobs.deleting",
    "diff": "jobs.diffing",
    "evaluate_run": "jobs.evaluating",
    "export": "jobs.exporting",
    "fetch": "jobs.importing.fetching",
    "import_file": "jobs.importing",
    "induce": "jobs.inducing",
    "pick_and_report": "jobs.sweeping",
    "reproduce": "jobs.papers",
    "report": "jobs.reporting",
    "resume": "jobs.resuming",
    "run": "jobs.running",
    "sql": "jobs.querying",
    "sweep": "jobs.sweeping",
    "train": "jobs.training",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'lexidb' has no attribute {name!r}")
    return getattr(import_module(f"lexidb.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_MODULES)
