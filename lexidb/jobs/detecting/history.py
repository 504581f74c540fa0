"""What follows from a run's sets: its families, loans, distances and patterns."""

from typing import Any

import numpy as np

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.kinship import family_rows
from lexidb.evaluate.ranking import Flags
from lexidb.evaluate.scoreboard import Metric
from lexidb.history.kinship.families import Kinship
from lexidb.history.kinship.names import GivenFamilies, family_names
from lexidb.jobs.detecting.comparison import Comparison
from lexidb.jobs.detecting.kept_gold import in_kept_meanings
from lexidb.jobs.detecting.kinship import family_notes, kinship_of, memberships, not_accepted
from lexidb.jobs.detecting.loans import RunLoans, marked_loans
from lexidb.jobs.detecting.meaning_task import Division, MeaningTask
from lexidb.jobs.detecting.result_rows import ResultRows
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import stored_roles
from lexidb.lexicon.arrays import Indices
from lexidb.scorers.protocol import Etymologist


class RunHistory:
    def __init__(
        self,
        db: Database,
        selection: Selection,
        task: MeaningTask,
        stand_in: Indices,
        parameters: dict[str, Any],
    ) -> None:
        """`stand_in` has, for each word, the one that stands for it among the task's."""
        self._db, self._selection, self._task = db, selection, task
        self._stand_in, self._parameters = stand_in, parameters
        self._records, self._roles = selection.stored.records, stored_roles(parameters)

    def add_to(self, rows: ResultRows, sets: Indices, division: Division) -> list[Metric]:
        """`sets` has each word's. Gives the measures of the loans."""
        selection, languages = self._selection, self._task.corpus.words.languages
        marked = marked_loans(selection)
        kinship, loans = self._kinship_and_loans(sets, rows.given, marked)
        families = memberships(languages, kinship, self._roles)
        rows.add(t.run_language, family_rows(families, selection.stored.language_ids))
        rows.add(t.run_loan, loans.rows())
        rows.add_columns(t.run_marked_loan, selection.word_ids[marked])
        rows.add_distances(sets, loans.taken, division)
        for note in family_notes(self._records, languages, kinship, loans.sought_across):
            rows.note("families", note)
        scorer, divided = self._task.scorer, np.zeros_like(marked)
        if isinstance(scorer, Etymologist):
            divided = scorer.morphemes.count[self._stand_in] > 1
        placed = [rows.placed[key] for key in selection.word_ids.tolist()]
        # These patterns are a table to read, and nothing is predicted from them.
        Comparison.of_placed(
            selection, placed, loans.taken | marked, divided, self._roles, families
        ).pattern_rows().add_to(rows)
        return loans.metrics()

    def _kinship_and_loans(
        self, sets: Indices, given: Flags, marked: Flags
    ) -> tuple[Kinship, RunLoans]:
        """Loans go by kinship. But if only named donors tell of contact, their loans come first."""
        selection, task, every = self._selection, self._task, self._parameters["keep_every"]
        kept = np.searchsorted(selection.corpus.positions, task.corpus.positions)
        vouched = given & not_accepted(self._db, selection.stored.revision, selection.word_ids)

        def kinship(loans: Flags) -> Kinship:
            return kinship_of(self._records, task.corpus, self._roles, vouched[kept], loans[kept])

        def loans(kinship: Kinship | None) -> RunLoans:
            return RunLoans(selection, task, self._stand_in, sets, kinship, self._parameters)

        languages, donors = task.corpus.words.languages, self._parameters.get("donors")
        if donors and not GivenFamilies.of(family_names(self._records, languages)).names:
            borrowed = loans(None)
            return kinship(borrowed.taken), borrowed
        found = kinship(marked & (in_kept_meanings(selection, every) if every else False))
        return found, loans(found)
