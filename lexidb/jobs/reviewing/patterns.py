"""A run's patterns and predictions, as tables to read."""

from typing import NamedTuple

from lexidb.db.engine import Database
from lexidb.db.laws import RunPhoneme, run_rows
from lexidb.db.load_lexicon import load_names
from lexidb.db.patterns import run_patterns, run_predictions
from lexidb.db.revisions import find_revision
from lexidb.db.runs import FINISHED, find_run, load_as_run_saw
from lexidb.db.statements import load_statements
from lexidb.errors import Unsuitable, command
from lexidb.jobs.patterns import described_patterns, described_predictions
from lexidb.lexicon.names import choose_names
from lexidb.lexicon.statements import LAWS, pattern_names, starred
from lexidb.writers.paper_tables import PaperTable, pattern_table
from lexidb.writers.publication import Proposal


def patterns_of(db: Database, run: int | str, meaning: str | None = None) -> PaperTable:
    """Those that recur; perhaps only those with a site in one meaning."""
    with db.read() as connection:
        row = find_run(connection, run, FINISHED)
        stored, rows = load_as_run_saw(connection, row), run_patterns(connection, row.id)
        phonemes = run_rows(connection, RunPhoneme, row.id)
    if not rows.patterns:
        raise Unsuitable(f"Run {row.id} has no patterns. {command('run')} finds them in its sets.")
    wanted = set(choose_names([meaning] if meaning else None, stored.meanings.id_of, "meaning"))
    found = [
        x
        for x in described_patterns(stored, rows, phonemes)
        if any(key.meaning in wanted for key in x.sets)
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


def kind_of_run(db: Database, run: int | str) -> str:
    """Empty for `latest`, since each command has its own."""
    with db.read() as connection:
        return find_run(connection, run).kind if str(run).isdecimal() else ""


class NamedPattern(NamedTuple):
    proto: str
    context: str
    reflexes: str


def stated(db: Database, dataset: str) -> tuple[str, list[NamedPattern]]:
    """The text of the user's laws, and her names for patterns."""
    with db.read() as connection:
        revision = find_revision(connection, dataset)
        said, names = load_statements(connection, revision), load_names(connection, revision)[0]
    found = (
        NamedPattern(starred(own.sound), own.context, own._replace(context="").title(names.name_of))
        for own in pattern_names(said).values()
    )
    return said.get(LAWS, ""), sorted(found)
