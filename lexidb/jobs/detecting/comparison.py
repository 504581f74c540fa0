"""Aligned cognate sets and their patterns: those of a run, or of a dataset's judgements."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from typing import Any

import numpy as np

from lexidb.align.sets import SetAligner
from lexidb.db.engine import Database
from lexidb.db.etymologies import run_loans, run_morphemes
from lexidb.db.patterns import PatternRows
from lexidb.db.results import RunWord, run_words
from lexidb.db.runs import StoredRun
from lexidb.errors import LexidbError
from lexidb.history.loans.claims import TAKEN
from lexidb.history.patterns import Patterns, find_patterns
from lexidb.history.patterns.metathesis import metatheses
from lexidb.history.roles import Roles
from lexidb.history.sites import Cells
from lexidb.jobs.detecting.aligning import UsersRows
from lexidb.jobs.detecting.asked import Asked
from lexidb.jobs.detecting.kinship import Families, families_of_run
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import only_witnesses, roles_in
from lexidb.lexicon.arrays import NOWHERE, Indices, best_of_each, sums
from lexidb.lexicon.trained import GAP
from lexidb.sounds.aligned import AlignedRow


@dataclass(frozen=True)
class Comparison:
    whole: Selection
    roles: Roles
    families: Families | None
    """None for a dataset's judgements."""
    selection: Selection
    """The words of the witnesses."""
    cells: Cells
    set_ids: list[int]
    labels: list[str]
    """These two are for each of the cells' sets."""
    is_compound: np.ndarray
    """For each word."""

    @classmethod
    def of_placed(
        cls,
        whole: Selection,
        placed: Sequence[RunWord],
        loans: np.ndarray,
        is_compound: np.ndarray,
        roles: Roles,
        families: Families,
        with_protos: bool = False,
    ) -> "Comparison":
        """From each word's set and alignment. A set is compared within each family on its own."""
        selection = only_witnesses(whole, roles, None, with_protos)
        kept = np.searchsorted(whole.word_ids, selection.word_ids)
        placed, words = [placed[word] for word in kept.tolist()], selection.words
        family = np.array([families[name].family_id for name in words.languages])[words.language]
        given = np.array([word.given for word in placed]) & ~loans[kept]
        sets = _within_families(np.array([word.set_id for word in placed]), family, given)
        rows = ((word.alignment or "").split(" ") for word in placed)
        columns = np.array([i for row in rows for i, cell in enumerate(row) if cell != GAP])
        aside, start = np.zeros(len(columns), np.bool_), np.cumsum([0, *map(len, words.sounds)])
        for at, word in enumerate(placed):
            if word.set_aside:
                own = slice(start[at], start[at + 1])
                bracketed = AlignedRow.stored("", word.set_aside).aside
                aside[own] = [column in bracketed for column in columns[own].tolist()]
        cells = Cells.of(words, np.arange(len(placed)), sets, columns, loans[kept], aside)
        first = [placed[word] for word in cells.words[cells.first_row].tolist()]
        ids, labels = [word.set_id or 0 for word in first], [word.label or "" for word in first]
        return cls(whole, roles, families, selection, cells, ids, labels, is_compound[kept])

    @classmethod
    def of_run(cls, db: Database, run: StoredRun, asked: Asked) -> "Comparison":
        with db.read() as connection:
            placed = list(run_words(connection, run.id).values())
            loans, parts = run_loans(connection, run.id), run_morphemes(connection, run.id)
        if not all(word.alignment for word in placed):
            raise LexidbError(
                f"Run {run.id} has no aligned sets. A run with the default settings has."
            )
        taken = [
            word.word_id in loans and loans[word.word_id].probability >= TAKEN for word in placed
        ]
        divided = [len(parts.get(word.word_id, ())) > 1 for word in placed]
        if run.kind != "run":  # An induction is given meanings, and no judgements.
            placed = [word._replace(given=False) for word in placed]
        whole = Selection.of_run(db, run)
        roles = asked.roles(roles_in(whole, run.settings))
        sets = np.array([word.set_id for word in placed])
        families = asked.families(families_of_run(db, run), whole.words, sets)
        return cls.of_placed(
            whole, placed, np.array(taken), np.array(divided), roles, families, asked.with_protos
        )

    @classmethod
    def of_judgements(cls, whole: Selection, asked: Asked) -> "Comparison":
        """A word is in its first certain set. Words judged by morphemes must share them all.

        The sets are a linguist's, so they stand whatever the tests of kinship say.
        """
        roles = asked.roles(Roles.of(whole.lexicon))
        selection = only_witnesses(whole, roles, whole.lexicon.judgements, asked.with_protos)
        words, gold = selection.words, selection.lexicon.judgements
        keys: dict[int, tuple[int, ...]] = {}
        for word in np.flatnonzero(gold.judged).tolist():
            sure = tuple(number for number, doubtful in gold.sets(word) if not doubtful)
            if sure:
                keys[word] = sure if sure[1:] and gold.parts(word) else sure[:1]
        if not keys:
            name = selection.revision.dataset
            raise LexidbError(
                f"{name} has no cognate judgements. `lexidb run {name}` finds sets. "
                "Then name `latest`."
            )
        number = dict[tuple[int, ...], int]()
        chosen, sets = np.array(
            [(x, number.setdefault(key, len(number))) for x, key in keys.items()]
        ).T
        aligner = UsersRows(selection, gold).given_to(SetAligner.of(words))
        taught = aligner.taught(chosen, sets, aligner.aligned(chosen, sets).columns)
        columns, aside = taught.aligned(chosen, sets)
        cells = Cells.of(words, chosen, sets, columns, selection.lexicon.loans, aside)
        first = cells.words[cells.first_row].tolist()
        labels = ["+".join(map(gold.label, keys[word])) for word in first]
        tones = sums(
            np.repeat(np.arange(len(words)), aligner.length), aligner.is_tone[aligner.symbol]
        )
        is_compound = (tones > 1) | (aligner.length < list(map(len, words.segments)))
        ids = [number[keys[x]] + 1 for x in first]
        return cls(whole, roles, None, selection, cells, ids, labels, is_compound)

    @cached_property
    def patterns(self) -> Patterns:
        """A column has one pattern. So of a set in several families, the largest part counts."""
        cells, is_proto = self.cells, self.selection.words.is_of(self.roles.protos)
        counts = cells.counts & ~is_proto[cells.words]
        largest = best_of_each(np.array(self.set_ids), sums(cells.sets, counts))
        cells = replace(cells, counts=counts & np.isin(cells.sets, largest))
        found = find_patterns(cells, self.is_compound[cells.words])
        found.regularity[is_proto[cells.words]] = np.nan
        return found

    @cached_property
    def word_ids(self) -> Indices:
        """Of each row."""
        return self.selection.word_ids[self.cells.words]

    def pattern_rows(self) -> PatternRows:
        """Patterns and positions count from 1 here."""
        cells, found, ids = self.cells, self.patterns, self.word_ids
        symbols = np.array(cells.symbols, object)
        languages = np.array(
            [self.selection.dataset.languages.id_of[name] for name in cells.languages]
        )
        position = cells.position + 1
        patterns: list[Any] = [
            (number, sites, *((own[0], own[1] + 1) if own else (None, None)))
            for number, (sites, own) in enumerate(
                zip(found.sites.tolist(), found.conditions, strict=True), 1
            )
        ]
        pattern, language, symbol, attested = found.reflexes
        sites = np.flatnonzero(found.pattern != NOWHERE)
        odd = np.flatnonzero(found.expected != NOWHERE)
        sets, column = cells.set_of_column[sites], cells.column[odd]
        swapped = metatheses(cells)
        regularity = zip(
            ids.tolist(),
            found.regularity.tolist(),
            swapped.tolist(),
            position[swapped].tolist(),
            strict=True,
        )
        return PatternRows(
            patterns,
            _sorted_rows(pattern + 1, languages[language], symbols[symbol], attested),
            _sorted_rows(
                np.array(self.set_ids)[sets],
                position[sites],
                found.pattern[sites] + 1,
                ids[cells.first_row[sets]],
                np.array(self.labels, object)[sets],
            ),
            _sorted_rows(
                ids[cells.row[odd]],
                position[column],
                found.pattern[column] + 1,
                symbols[cells.symbol[odd]],
                symbols[found.expected[odd]],
            ),
            sorted(
                (key, x, None if at == NOWHERE else place)
                for key, x, at, place in regularity
                if not isnan(x)
            ),
        )


def _within_families(sets: Indices, family: Indices, given: np.ndarray) -> Indices:
    """The words' sets, divided by families. Those that the user has put in a set stay together."""
    base = int(family.max()) + 1
    parts = sets * base + family
    return np.where(np.isin(parts, parts[given]), sets * base, parts)


def _sorted_rows(*columns: np.ndarray) -> list[Any]:
    """By the first two columns."""
    order = np.lexsort((columns[1], columns[0]))
    return list(zip(*(column[order].tolist() for column in columns), strict=True))
