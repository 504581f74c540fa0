"""A run's loans: those that it finds, and under --keep-gold those that the user has marked."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lexidb.db.etymologies import RunLoan
from lexidb.errors import LexidbError
from lexidb.evaluate.etymologies import loan_metrics
from lexidb.evaluate.ranking import Flags
from lexidb.evaluate.scoreboard import Metric
from lexidb.history.loans import find_loans
from lexidb.history.loans.claims import REASONS, TAKEN, Loans, Reason
from lexidb.history.loans.lineages import family_names, given_families
from lexidb.history.tokens import Tokens
from lexidb.jobs.detecting.kept_gold import in_kept_meanings
from lexidb.jobs.detecting.meaning_task import MeaningTask
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import NOWHERE, Indices
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.partition.result import members, numbered
from lexidb.readers.cells import denies_loan
from lexidb.readers.meaning_lists import basic_meanings
from lexidb.scorers.protocol import Etymologist


def choose_donors(selection: Selection, donors: Names, kind: str, partition: str) -> list[str]:
    if donors is None:
        return []
    if kind != "adaptive" or partition == "none":
        raise LexidbError("--donors needs the adaptive scorer, and a run that makes sets.")
    named = choose_languages(donors, selection.stored.records.languages)
    present = selection.corpus.words.languages
    if absent := [name for name in named if name not in present]:
        raise LexidbError(f"The run has no words of {listed(absent)}. Add donors to --languages.")
    if len(named) == len(present):
        raise LexidbError("--donors names every language, so none is left to borrow.")
    return named


class RunLoans:
    def __init__(
        self, selection: Selection, task: MeaningTask, sets: Indices, parameters: dict[str, Any]
    ) -> None:
        self._selection, self._words = selection, selection.corpus.words
        self._donors = parameters.get("donors") or []
        self.notes: list[tuple[str, str]] = []
        self._sought = isinstance(task.scorer, Etymologist)
        self._loans = self._found(task, numbered(sets))
        self._given = np.zeros(len(sets), np.bool_)
        if task.known:
            self._respect(in_kept_meanings(selection, parameters["keep_every"]), task.known.judged)
        self.taken = self._loans.taken

    def _found(self, task: MeaningTask, sets: Indices) -> Loans:
        words, scorer = self._words, task.scorer
        if not isinstance(scorer, Etymologist):
            return Loans.none(len(words))
        tokens = Tokens.of(words, task.table.symbols, task.table.scores, task.table.encoded)
        donors = np.flatnonzero(_is_of(self._selection, self._donors)) if self._donors else None
        found = scorer.families[words.language]
        return find_loans(tokens, sets, scorer.within, found, self._families(sets), donors)

    def _families(self, sets: Indices) -> Indices | None:
        """Each word's, by the file."""
        words = self._words
        names = family_names(self._selection.stored.records, words.languages)
        if not any(names):
            return None
        basic = basic_meanings(self._selection.stored.records.meanings) if len({*names}) > 1 else []
        family = given_families(names, words, sets, np.isin(words.meanings, basic))
        if family is not None and family.any() and not self._donors:
            groups = (
                next((names[i] for i in own if names[i]), words.languages[own[0]])
                for own in members(family)
            )
            message = (
                f"The file's families ({listed(sorted(groups))}) are taken to be unrelated, so "
                "words that two of them share are loans. Give branches of one family its name."
            )
            self.notes.append(("loans", message))
        return None if family is None else family[words.language]

    def _respect(self, kept: Flags, judged: Flags) -> None:
        """Within a family, a word that the user has put in a set and not marked is inherited."""
        loans, selection = self._loans, self._selection
        marked = kept & marked_loans(selection)
        denied = np.array([denies_loan(selection.word(i).extra) for i in range(len(kept))])
        inherited = judged & (loans.reason == Reason.DISTANT_RELATIVE) & (not self._donors)
        cleared = kept & ~marked & (denied | inherited)
        loans.probability[marked], loans.reason[marked] = 1, Reason.MARKED
        loans.probability[cleared], loans.reason[cleared] = 0, Reason.CLEARED
        loans.source[cleared] = loans.donor[cleared] = NOWHERE
        self._given = kept

    def rows(self) -> Iterator[RunLoan]:
        if not (self._sought or self.taken.any()):
            return iter(())
        loans, words, ids = self._loans, self._words, self._selection.word_ids.tolist()
        languages = [self._selection.stored.language_ids[name] for name in words.languages]
        return map(
            RunLoan,
            ids,
            loans.probability.tolist(),
            self._given.tolist(),
            (None if i == NOWHERE else languages[words.language[i]] for i in loans.donor.tolist()),
            (None if i == NOWHERE else ids[i] for i in loans.source.tolist()),
            map(REASONS.__getitem__, loans.reason.tolist()),
        )

    def metrics(self) -> list[Metric]:
        return _metrics(self._selection, self.taken, self._given, self._donors) * self._sought


def stored_loan_metrics(
    selection: Selection, stored: dict[int, RunLoan], parameters: dict[str, Any]
) -> list[Metric]:
    if not stored:
        return []
    taken, given = np.array([(row.probability >= TAKEN, row.given) for row in stored.values()]).T
    return _metrics(selection, taken, given, parameters.get("donors") or [])


def marked_loans(selection: Selection) -> Flags:
    return np.isin(selection.corpus.positions, list(selection.stored.records.loans()))


def _metrics(selection: Selection, taken: Flags, given: Flags, donors: list[str]) -> list[Metric]:
    counted = ~given & ~_is_of(selection, donors)
    return loan_metrics(taken[counted], marked_loans(selection)[counted])


def _is_of(selection: Selection, languages: list[str]) -> Flags:
    words = selection.corpus.words
    return np.array([name in languages for name in words.languages])[words.language]
