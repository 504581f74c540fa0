"""Aligned cognate sets and their patterns: those of a run, or of a dataset's judgements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lexidb.align.sets import SetAligner
from lexidb.db.engine import Database
from lexidb.db.etymologies import run_loans, run_morphemes
from lexidb.db.patterns import PatternRows
from lexidb.db.results import nullable, run_words
from lexidb.db.runs import StoredRun
from lexidb.errors import Unsuitable, command
from lexidb.history.loans.claims import TAKEN
from lexidb.history.patterns import Patterns, Split, find_patterns
from lexidb.history.patterns.metathesis import metatheses
from lexidb.history.roles import Roles
from lexidb.history.sites import AlignedCells
from lexidb.jobs.detecting.aligning import UsersRows
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.kinship import Families, families_of_run
from lexidb.jobs.detecting.placed import PlacedWords
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import only_witnesses, roles_in
from lexidb.lexicon.arrays import NOWHERE, Indices, best_of_each, sums
from lexidb.lexicon.judgements import Judgements


@dataclass(frozen=True)
class ComparedSets:
    whole: Selection
    roles: Roles
    families: Families | None
    """None for a dataset's judgements."""
    selection: Selection
    """The words of the witnesses."""
    cells: AlignedCells
    set_ids: list[int]
    labels: list[str]
    """These two are for each of the cells' sets."""
    is_compound: np.ndarray
    """For each word."""
    splits: Sequence[Split] = ()

    @classmethod
    def of_placed(
        cls,
        whole: Selection,
        placed: PlacedWords,
        loans: np.ndarray,
        is_compound: np.ndarray,
        roles: Roles,
        families: Families,
        selection: Selection,
    ) -> "ComparedSets":
        """From each word's set and alignment. A set is compared within each family on its own."""
        kept = np.searchsorted(whole.word_ids, selection.word_ids)
        words, sounds = selection.words, whole.words.coded.sounds.places(kept)
        family = np.array([families[name].family_id for name in words.languages])[words.language]
        sets = _within_families(placed.etyma[kept], family, (placed.given & ~loans)[kept])
        columns, aside = placed.columns[sounds], placed.aside[sounds]
        cells = AlignedCells.of(words, np.arange(len(kept)), sets, columns, loans[kept], aside)
        first = kept[cells.words[cells.first_row]]
        ids, labels = placed.etyma[first].tolist(), placed.labels[first].tolist()
        return cls(whole, roles, families, selection, cells, ids, labels, is_compound[kept])

    @classmethod
    def of_run(
        cls, db: Database, run: StoredRun, whole: Selection, asked: NamedLanguages
    ) -> "ComparedSets":
        """`whole` is the run's."""
        with db.read() as connection:
            placed = list(run_words(connection, run.id).values())
            loans, parts = run_loans(connection, run.id), run_morphemes(connection, run.id)
        if not all(word.alignment for word in placed):
            raise Unsuitable(
                f"Run {run.id} has no aligned sets. A run with the default settings has."
            )
        taken = [
            word.word_id in loans and loans[word.word_id].probability >= TAKEN for word in placed
        ]
        divided = [len(parts.get(word.word_id, ())) > 1 for word in placed]
        # An induction is given meanings, and no judgements.
        found = PlacedWords(whole, np.array([word.given and run.kind == "run" for word in placed]))
        found.recall(placed)
        roles = asked.roles(roles_in(whole, run.settings))
        families = asked.families(families_of_run(db, run), whole.words, found.sets)
        heard = only_witnesses(whole, roles, None, asked.with_protos)
        return cls.of_placed(
            whole, found, np.array(taken), np.array(divided), roles, families, heard
        )

    @classmethod
    def of_judgements(cls, whole: Selection, asked: NamedLanguages) -> "ComparedSets":
        """The sets are a linguist's, so they stand whatever the tests of kinship say."""
        roles = asked.roles(Roles.of(whole.lexicon))
        selection = only_witnesses(whole, roles, whole.lexicon.judgements, asked.with_protos)
        words, gold = selection.words, selection.lexicon.judgements
        if not (keys := certain_sets(gold)):
            name = selection.revision.dataset
            raise Unsuitable(
                f"{name} has no cognate judgements. {command('run', name)} finds sets. Then name "
                "`latest`."
            )
        number = dict[tuple[int, ...], int]()
        chosen, sets = np.array(
            [(x, number.setdefault(key, len(number))) for x, key in keys.items()]
        ).T
        aligner = UsersRows(selection, gold).given_to(SetAligner.of(words))
        taught = aligner.taught(chosen, sets, aligner.aligned(chosen, sets).columns)
        columns, aside = taught.aligned(chosen, sets)
        cells = AlignedCells.of(words, chosen, sets, columns, selection.lexicon.loans, aside)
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
        found = find_patterns(cells, self.is_compound[cells.words], self.splits)
        found.regularity[is_proto[cells.words]] = np.nan
        return found

    @cached_property
    def word_ids(self) -> Indices:
        """Of each row."""
        return self.selection.word_ids[self.cells.words]

    def pattern_rows(self) -> PatternRows:
        return PatternRows.of(self.pattern_columns())

    def pattern_columns(self) -> Iterator[list[np.ndarray]]:
        """Of each table of `PatternRows`. Patterns and positions count from 1 here."""
        cells, found, ids = self.cells, self.patterns, self.word_ids
        symbols, position = np.array(cells.symbols, object), cells.position + 1
        languages = np.array(
            [self.selection.dataset.languages.id_of[name] for name in cells.languages]
        )
        conditions = [(own[0], own[1] + 1) if own else (None, None) for own in found.conditions]
        numbers = np.arange(1, len(conditions) + 1)
        yield [numbers, found.sites, *np.array(conditions, object).reshape(-1, 2).T]
        pattern, language, symbol, attested = found.reflexes
        yield _sorted(pattern + 1, languages[language], symbols[symbol], attested)
        sites = np.flatnonzero(found.pattern != NOWHERE)
        sets = cells.set_of_column[sites]
        yield _sorted(
            np.array(self.set_ids)[sets],
            position[sites],
            found.pattern[sites] + 1,
            ids[cells.first_row[sets]],
            np.array(self.labels, object)[sets],
        )
        odd = np.flatnonzero(found.expected != NOWHERE)
        yield _sorted(
            ids[cells.row[odd]],
            position[cells.column[odd]],
            found.pattern[cells.column[odd]] + 1,
            symbols[cells.symbol[odd]],
            symbols[found.expected[odd]],
        )
        swapped = metatheses(cells)[judged := ~np.isnan(found.regularity)]
        places = nullable(position[swapped], swapped == NOWHERE)
        yield _sorted(ids[judged], found.regularity[judged], places)


def certain_sets(gold: Judgements) -> dict[int, tuple[int, ...]]:
    """A word is in its first certain set. Words judged by morphemes must share them all."""
    found = {}
    for word in np.flatnonzero(gold.judged).tolist():
        if sure := tuple(number for number, doubtful in gold.sets(word) if not doubtful):
            found[word] = sure if sure[1:] and gold.parts(word) else sure[:1]
    return found


def _within_families(sets: Indices, family: Indices, given: np.ndarray) -> Indices:
    """The words' sets, divided by families. Those that the user has put in a set stay together."""
    base = int(family.max()) + 1
    parts = sets * base + family
    return np.where(np.isin(parts, parts[given]), sets * base, parts)


def _sorted(*columns: np.ndarray) -> list[np.ndarray]:
    """By the first two columns."""
    order = np.lexsort((columns[1], columns[0]))
    return [column[order] for column in columns]
