"""A run's loans: those that it finds, and under --keep-gold those that the user has marked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.db import tables as t
from lexidb.db.etymologies import RunLoan
from lexidb.db.results import Batch, nullable
from lexidb.errors import BadArgument, option
from lexidb.evaluate.etymologies import loan_metrics
from lexidb.evaluate.ranking import Flags
from lexidb.evaluate.scoreboard import Metric
from lexidb.history.kinship.families import Kinship
from lexidb.history.loans import find_loans, loans_from
from lexidb.history.loans.across import Lineage
from lexidb.history.loans.claims import REASONS, TAKEN, Loans, Reason
from lexidb.history.loans.marks import FEWEST_MARKS, like_the_marked
from lexidb.history.tokens import Tokens
from lexidb.jobs.detecting.kept_gold import in_kept_meanings
from lexidb.jobs.detecting.meaning_task import MeaningTask
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import stored_roles
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.lexicon.settings import RunSettings
from lexidb.partition.result import numbered
from lexidb.readers.cells import denies_loan
from lexidb.scorers.protocol import Etymologist

UNAIDED = (
    "A run finds few of the loans within one family, and none from a language outside the list, so "
    "there may be many more than it shows. To find them, name the donors, or mark some loans and "
    "run with --keep-gold."
)


def choose_donors(selection: Selection, donors: Names, kind: str, partition: str) -> list[str]:
    if donors is None:
        return []
    if kind != "adaptive" or partition == "none":
        raise BadArgument(
            f"{option('donors')} needs the adaptive scorer, and a run that makes sets."
        )
    named = choose_languages(donors, selection.dataset.languages.records().values())
    present = selection.words.languages
    if absent := [name for name in named if name not in present]:
        raise BadArgument(
            f"The run has no words of {listed(absent)}. Add donors to {option('languages')}."
        )
    if len(named) == len(present):
        raise BadArgument(f"{option('donors')} names every language, so none is left to borrow.")
    return named


def known_natives(lexicon: Lexicon) -> Flags:
    """For each word, whether the user has said that it is no loan."""
    return np.fromiter(map(denies_loan, lexicon.words.extra), np.bool_)


class _Marks(NamedTuple):
    """For each word, as far as the run is given it."""

    marked: Flags
    native: Flags
    judged: Flags
    """Put in a set, and not marked."""


class RunLoans:
    def __init__(
        self,
        selection: Selection,
        task: MeaningTask,
        stand_in: Indices,
        sets: Indices,
        kinship: Kinship | None,
        settings: RunSettings,
    ) -> None:
        """`stand_in` and `sets` are for each word. The kinship is of the task's languages."""
        self._selection = selection
        self._donors = settings.donors
        self._sought = isinstance(task.scorer, Etymologist)
        self.sought_across = self._sought and not self._donors
        """Whether the words that two families share are taken for loans."""
        kept = selection.lexicon.words.position(task.lexicon.words.id)
        heard = np.flatnonzero(~task.lexicon.segmented.is_of(stored_roles(settings).protos))
        every, self._learned_from = settings.keep_every, 0
        given = in_kept_meanings(selection, every) if every else np.zeros(len(sets), np.bool_)
        marked = given & selection.lexicon.loans
        native = given & ~marked & known_natives(selection.lexicon) if every else given
        judged = task.known.judged[stand_in] & ~marked if task.known else given
        # If the user often writes "no", an empty cell means that she has not decided.
        is_explicit = native.sum() >= marked.sum() / 2 >= FEWEST_MARKS / 2
        judged = judged & (not is_explicit)
        marks = (own[kept[heard]] for own in (marked, native, judged))
        found = self._found(task, heard, numbered(sets[kept[heard]]), kinship, _Marks(*marks))
        place = np.full(len(kept), NOWHERE)
        place[heard] = np.arange(len(heard))
        self._loans = loans = found.spread(place[stand_in], kept[heard])
        # Within a family, a word that the user has put in a set and not marked is inherited.
        by_likeness = np.isin(loans.reason, (Reason.DISTANT_RELATIVE, Reason.NO_KNOWN_RELATIVE))
        cleared = native | (judged & by_likeness & (not self._donors))
        loans.probability[marked], loans.reason[marked] = 1, Reason.MARKED
        loans.probability[cleared], loans.reason[cleared] = 0, Reason.CLEARED
        loans.source[cleared] = loans.donor[cleared] = NOWHERE
        self._given = marked | cleared | judged if every == 1 else given
        self.taken = loans.taken

    def _found(
        self,
        task: MeaningTask,
        heard: Indices,
        sets: Indices,
        kinship: Kinship | None,
        marks: _Marks,
    ) -> Loans:
        """Among the task's words that are `heard`."""
        scorer, table = task.scorer, task.table
        if not isinstance(scorer, Etymologist):
            return Loans.none(len(heard))
        words, language = task.lexicon.segmented, task.lexicon.segmented.language[heard]
        words = words.at(heard) if len(heard) < len(words) else words
        tokens = Tokens.of(words, table.symbols, table.scores, table.encoded.at(heard))
        compared, donors = scorer.families[language], words.is_of(self._donors)

        def scores(own: Indices) -> Scores:
            return scorer.within(heard[own])

        if self._donors or kinship is None:
            # With donors named, the user has said twice that there was contact.
            said = kinship and Lineage(kinship.family[language], kinship.named_apart)
            found = loans_from(tokens, sets, compared, said, donors)
        else:
            lineage = Lineage(kinship.family[language], kinship.unrelated)
            found = find_loans(tokens, sets, scores, compared, lineage)
        settled = marks.marked | marks.native | marks.judged | donors
        if marks.marked.sum() < FEWEST_MARKS or settled.all():
            return found
        self._learned_from = int(marks.marked.sum())
        groups = kinship.family[language] if kinship else compared, compared
        known = marks.marked, marks.native | marks.judged
        learned = like_the_marked(
            tokens, scorer.morphemes.at(heard), sets, groups, scores, found, known
        )
        return Loans(*(np.where(settled, a, b) for a, b in zip(found, learned, strict=True)))

    def reach(self) -> str:
        """Which loans the run could have found. To find none does not show that there are none."""
        if not self._sought:
            return "This scorer does not look for loans, so the run says nothing about them."
        if self._learned_from:
            return (
                f"The run has learned from {self._learned_from:,} marked loans, and takes words "
                "that are like them for loans too. Many of these may be wrong, so check them with "
                "`lexidb ask --loans`."
            )
        if self._donors:
            return (
                f"Loans were sought only from {listed(self._donors)}. The run says nothing about "
                "loans from other languages."
            )
        return UNAIDED

    def add_to(self, rows: Batch) -> None:
        if self._sought or self.taken.any():
            loans, ids = self._loans, self._selection.word_ids
            rows.add_columns(
                t.run_loan,
                ids,
                loans.probability,
                self._given,
                nullable(
                    self._selection.lexicon.words.language[loans.donor], loans.donor == NOWHERE
                ),
                nullable(ids[loans.source], loans.source == NOWHERE),
                np.array([REASONS[own] for own in sorted(REASONS)], object)[loans.reason],
            )

    def metrics(self) -> list[Metric]:
        return _metrics(self._selection, self.taken, self._given, self._donors) * self._sought


def stored_loan_metrics(
    selection: Selection, stored: dict[int, RunLoan], settings: RunSettings
) -> list[Metric]:
    if not stored:
        return []
    taken, given = np.array([(row.probability >= TAKEN, row.given) for row in stored.values()]).T
    return _metrics(selection, taken, given, settings.donors)


def _metrics(
    selection: Selection, taken: Flags, given: Flags, donors: Sequence[str]
) -> list[Metric]:
    counted = ~given & ~selection.words.is_of(donors)
    return loan_metrics(taken[counted], selection.lexicon.loans[counted])
