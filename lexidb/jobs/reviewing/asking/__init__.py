"""`lexidb ask`: the questions that are most worth a linguist's time."""

from pathlib import Path

from lexidb.db.engine import Database
from lexidb.jobs.output import write_rows
from lexidb.jobs.reviewing.asking.interview import LIMIT, Asked, Interview
from lexidb.jobs.reviewing.asking.loans import LoanInterview
from lexidb.jobs.reviewing.asking.pairs import PairInterview
from lexidb.lexicon.answers import Question


def interview(db: Database, run: int | str = "latest", loans: bool = False) -> Interview:
    return (LoanInterview if loans else PairInterview)(db, run)


def ask(
    db: Database,
    run: int | str = "latest",
    *,
    limit: int = LIMIT,
    loans: bool = False,
    path: str | Path | None = None,
    format: str | None = None,
    force: bool = False,
) -> Asked:
    """Whether two words are cognate or, with `loans`, whether a word is borrowed.

    The questions are also written to `path`, in the format that its ending names.
    """
    asked = interview(db, run, loans).ask(limit)
    if path is not None:
        write_rows(db, path, Question._fields, asked.questions, format, force)
    return asked
