"""What follows from a run's sets: its families, loans, distances and patterns."""

from dataclasses import replace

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
from lexidb.jobs.detecting.witnesses import only_witnesses, stored_roles
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.settings import RunSettings
from lexidb.scorers.protocol import Etymologist
from lexidb.system.memory import give_back_freed_memory

MANY_WORDS = 300_000


class RunHistory:
    def __init__(
        self,
        selection: Selection,
        task: MeaningTask,
        stand_in: Indices,
        division: Division,
        settings: RunSettings,
    ) -> None:
        """`stand_in` has, for each word, the one that stands for it among the task's."""
        self._selection, self._task, self._division = selection, task, division
        self._stand_in, self._settings = stand_in, settings
        self._dataset, self._roles = selection.dataset, stored_roles(settings)

    def add_to(self, rows: ResultRows) -> list[Metric]:
        """Call this once, when every word is placed. Gives the measures of the loans."""
        selection, languages = self._selection, self._task.lexicon.segmented.languages
        marked, sets = selection.lexicon.loans, rows.placed.sets
        self._make_room()
        kinship, loans = self._kinship_and_loans(sets, rows.given, marked)
        witnesses, divided = self._witnesses(), np.zeros_like(marked)
        if isinstance(self._task.scorer, Etymologist):
            divided = self._task.scorer.morphemes.count[self._stand_in] > 1
        del self._task  # What follows takes the most memory.
        self._make_room()
        families = memberships(languages, kinship, self._roles)
        rows.add(t.run_language, family_rows(families, selection.dataset.languages.id_of))
        rows.add_columns(t.run_marked_loan, selection.word_ids[marked])
        rows.add_distances(sets, loans.taken, self._division)
        for note in family_notes(self._dataset, languages, kinship, loans.sought_across):
            rows.note("families", note)
        # These patterns are a table to read, and nothing is predicted from them.
        compared = ComparedSets.of_placed(
            selection, rows.placed, loans.taken | marked, divided, self._roles, families, witnesses
        )
        self._make_room()
        add_patterns(rows, compared.pattern_columns())
        loans.add_to(rows)
        rows.note("loans", loans.reach())
        return loans.metrics()

    def _make_room(self) -> None:
        if len(self._selection.words) > MANY_WORDS:
            give_back_freed_memory()

    def _witnesses(self) -> Selection:
        """The task's words are without copies already, unless judgements kept some apart."""
        if self._task.known:
            return only_witnesses(self._selection, self._roles, None, False)
        distinct = replace(self._selection, lexicon=self._task.lexicon)
        return only_witnesses(distinct, replace(self._roles, copies={}), None, False)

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
        self._make_room()
        return found, loans(found)
