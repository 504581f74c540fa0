"""Cognate detection for historical linguists. docs/python.md describes this API.

Each name is loaded when first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexidb.api import Dataset as Dataset
    from lexidb.api import Project as Project
    from lexidb.api import Run as Run
    from lexidb.api import open as open
    from lexidb.db.engine import Database as Database
    from lexidb.errors import LexidbError as LexidbError
    from lexidb.jobs.comparing.laws import derive as derive
    from lexidb.jobs.comparing.laws import laws as laws
    from lexidb.jobs.comparing.predicting import predict as predict
    from lexidb.jobs.comparing.predicting import reconstruct as reconstruct
    from lexidb.jobs.detecting.evaluating import evaluate_run as evaluate_run
    from lexidb.jobs.detecting.inducing import induce as induce
    from lexidb.jobs.detecting.running import run as run
    from lexidb.jobs.detecting.sweeping import Grid as Grid
    from lexidb.jobs.detecting.sweeping import pick_and_report as pick_and_report
    from lexidb.jobs.detecting.sweeping import sweep as sweep
    from lexidb.jobs.editing.edits import edit as edit
    from lexidb.jobs.editing.history import diff_revisions as diff_revisions
    from lexidb.jobs.editing.history import log as log
    from lexidb.jobs.editing.history import revert as revert
    from lexidb.jobs.editing.updating import update as update
    from lexidb.jobs.importing import import_file as import_file
    from lexidb.jobs.importing.checking import check as check
    from lexidb.jobs.importing.fetching import fetch as fetch
    from lexidb.jobs.managing.deleting import delete_dataset as delete_dataset
    from lexidb.jobs.managing.deleting import delete_model as delete_model
    from lexidb.jobs.managing.deleting import delete_run as delete_run
    from lexidb.jobs.managing.querying import sql as sql
    from lexidb.jobs.managing.resuming import resume as resume
    from lexidb.jobs.publishing.exporting import export as export
    from lexidb.jobs.publishing.reporting import report as report
    from lexidb.jobs.reviewing.asking import ask as ask
    from lexidb.jobs.reviewing.diffing import diff as diff
    from lexidb.jobs.training import train as train
    from lexidb.papers import reproduce as reproduce
    from lexidb.readers.options import ReadOptions as ReadOptions
    from lexidb.scorers.protocol import ScorerOptions as ScorerOptions

_MODULES = {
    "Database": "db.engine",
    "Dataset": "api",
    "Grid": "jobs.detecting.sweeping",
    "LexidbError": "errors",
    "Project": "api",
    "ReadOptions": "readers.options",
    "Run": "api",
    "ScorerOptions": "scorers.protocol",
    "ask": "jobs.reviewing.asking",
    "check": "jobs.importing.checking",
    "delete_dataset": "jobs.managing.deleting",
    "delete_model": "jobs.managing.deleting",
    "delete_run": "jobs.managing.deleting",
    "derive": "jobs.comparing.laws",
    "diff": "jobs.reviewing.diffing",
    "diff_revisions": "jobs.editing.history",
    "edit": "jobs.editing.edits",
    "evaluate_run": "jobs.detecting.evaluating",
    "export": "jobs.publishing.exporting",
    "fetch": "jobs.importing.fetching",
    "import_file": "jobs.importing",
    "induce": "jobs.detecting.inducing",
    "laws": "jobs.comparing.laws",
    "log": "jobs.editing.history",
    "open": "api",
    "pick_and_report": "jobs.detecting.sweeping",
    "predict": "jobs.comparing.predicting",
    "reconstruct": "jobs.comparing.predicting",
    "report": "jobs.publishing.reporting",
    "reproduce": "papers",
    "resume": "jobs.managing.resuming",
    "revert": "jobs.editing.history",
    "run": "jobs.detecting.running",
    "sql": "jobs.managing.querying",
    "sweep": "jobs.detecting.sweeping",
    "train": "jobs.training",
    "update": "jobs.editing.updating",
}


def __getattr__(name: str) -> Any:
    if name in ("edits", "errors"):
        return import_module(f"lexidb.{name}")
    if name not in _MODULES:
        raise AttributeError(f"module 'lexidb' has no attribute {name!r}")
    return getattr(import_module(f"lexidb.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_MODULES)
