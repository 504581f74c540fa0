"""What follows from a run's sets: its families, loans, distances and patterns."""

import numpy as np

from lexidb.db import tables as t
from lexidb.db.kinship import family_rows
from lexidb.db.patterns import add_patterns
from lexidb.evaluate.ranking import Flags
from lexidb.evaluate.scoreboard import Metric
from lexidb.history.kinship.families import Kinship
from lexidb.history.kinship.names import GivenFamilies, family_names
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.kept_gold import in_kept_meanings
from lexidb.jobs.detecting.kinship import family_notes, kinship_of, memberships
from lexidb.jobs.detecting.loans import RunLoans
from lexidb.jobs.detecting.meaning_task import Division, MeaningTask
from lexidb.jobs.detecting.result_rows import ResultRows
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import stored_roles
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.settings import RunSettings
from lexidb.scorers.protocol import Etymologist


class RunHistory:
    def __init__(
        self,
        selection: Selection,
        task: MeaningTask,
        stand_in: Indices,
        settings: RunSettings,
    ) -> None:
        """`stand_in` has, for each word, the one that stands for it among the task's."""
        self._selection, self._task = selection, task
        self._stand_in, self._settings = stand_in, settings
        self._dataset, self._roles = selection.dataset, stored_roles(settings)

    def add_to(self, rows: ResultRows, sets: Indices, division: Division) -> list[Metric]:
        """`sets` has each word's. Gives the measures of the loans."""
        selection, languages = self._selection, self._task.lexicon.segmented.languages
        marked = selection.lexicon.loans
        kinship, loans = self._kinship_and_loans(sets, rows.given, marked)
        families = memberships(languages, kinship, self._roles)
        rows.add(t.run_language, family_rows(families, selection.dataset.languages.id_of))
        loans.add_to(rows)
        rows.add_columns(t.run_marked_loan, selection.word_ids[marked])
        rows.add_distances(sets, loans.taken, division)
        for note in family_notes(self._dataset, languages, kinship, loans.sought_across):
            rows.note("families", note)
        scorer, divided = self._task.scorer, np.zeros_like(marked)
        if isinstance(scorer, Etymologist):
            divided = scorer.morphemes.count[self._stand_in] > 1
        # These patterns are a table to read, and nothing is predicted from them.
        compared = ComparedSets.of_placed(
            selection, rows.placed, loans.taken | marked, divided, self._roles, families
        )
        add_patterns(rows, compared.pattern_columns())
        return loans.metrics()

    def _kinship_and_loans(
        self, sets: Indices, given: Flags, marked: Flags
    ) -> tuple[Kinship, RunLoans]:
        """Loans go by kinship. But if only named donors tell of contact, their loans come first."""
        selection, task, every = self._selection, self._task, self._settings.keep_every
        kept = selection.lexicon.words.position(task.lexicon.words.id)
        vouched = given & (selection.lexicon.words.proposed_by == 0)

        def kinship(loans: Flags) -> Kinship:
            return kinship_of(self._dataset, task.lexicon, self._roles, vouched[kept], loans[kept])

        def loans(kinship: Kinship | None) -> RunLoans:
            return RunLoans(selection, task, self._stand_in, sets, kinship, self._settings)

        languages, donors = task.lexicon.segmented.languages, self._settings.donors
        if donors and not GivenFamilies.of(family_names(self._dataset, languages)).names:
            borrowed = loans(None)
            return kinship(borrowed.taken), borrowed
        found = kinship(marked & (in_kept_meanings(selection, every) if every else False))
        return found, loans(found)
