"""A run's patterns and predictions, as tables to read."""

from lexidb.db.engine import Database
from lexidb.db.patterns import run_patterns, run_predictions
from lexidb.db.runs import FINISHED, PREDICTING, find_run, load_as_run_saw
from lexidb.errors import Unsuitable, command
from lexidb.jobs.patterns import described_patterns, described_predictions
from lexidb.lexicon.names import choose_names
from lexidb.writers.paper_tables import PaperTable, pattern_table
from lexidb.writers.publication import Proposal


def patterns_of(db: Database, run: int | str, meaning: str | None = None) -> PaperTable:
    """Those that recur; perhaps only those with a site in one meaning."""
    with db.read() as connection:
        row = find_run(connection, run, FINISHED)
        stored, rows = load_as_run_saw(connection, row), run_patterns(connection, row.id)
    if not rows.patterns:
        raise Unsuitable(f"Run {row.id} has no patterns. {command('run')} finds them in its sets.")
    wanted = set(choose_names([meaning] if meaning else None, stored.meanings.id_of, "meaning"))
    found = [
        x for x in described_patterns(stored, rows) if any(key.meaning in wanted for key in x.sets)
    ]
    return pattern_table(found, row.settings.languages)


def predictions_of(db: Database, run: int, meaning: str | None = None) -> list[Proposal]:
    """Language by language, and in each the words that are there but deviate last."""
    with db.read() as connection:
        stored = load_as_run_saw(connection, find_run(connection, run))
        found = described_predictions(stored, run_predictions(connection, run))
    wanted = set(choose_names([meaning] if meaning else None, stored.meanings.id_of, "meaning"))
    found = [own for own in found if own.meaning in wanted]
    return sorted(found, key=lambda own: (own.language, own.attested is not None))


def holds_predictions(db: Database, run: int | str) -> bool:
    with db.read() as connection:
        return str(run).isdecimal() and find_run(connection, run).kind in PREDICTING
