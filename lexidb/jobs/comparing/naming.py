"""The user's names for patterns, carried over to the columns of some sets."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexidb.history.ancestors.columns import votes
from lexidb.history.ancestors.names import SPLIT, ReflexTable, named_patterns
from lexidb.history.ancestors.unaided import guesses
from lexidb.history.laws.derivation import in_context
from lexidb.history.laws.parsing import parse_context
from lexidb.history.patterns import Split
from lexidb.history.sites import NOTHING, AlignedCells
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.lexicon.arrays import NOWHERE, Indices
from lexidb.lexicon.names import listed
from lexidb.lexicon.statements import PatternName, starred


class NamedSites(NamedTuple):
    comparison: ComparedSets
    """With the named sounds among its symbols, and with its patterns split as she has said."""
    sound: Indices
    """For each column, its name's symbol, or NOWHERE."""
    notes: list[str]


def named_sites(
    comparison: ComparedSets, names: Mapping[str, PatternName], given: Indices
) -> NamedSites:
    """`given` has for each column the sound of her own proto-form, or NOWHERE."""
    comparison = with_symbols(comparison, (own.sound for own in names.values()))
    cells, pattern = comparison.cells, comparison.patterns.pattern
    found, sound = named_patterns(names, reflex_table(comparison)), np.full(cells.width, NOWHERE)
    for key in (key for key in found if not names[key].context):
        sound[pattern == found[key]] = cells.symbols.index(names[key].sound)
    splits, is_left = [], np.ones(cells.width, np.bool_)
    if with_context := sorted(key for key in found if names[key].context):
        guessed = guesses(cells, pattern, sound, votes(cells)).symbols[:, 0]
        forms = np.where(given == NOWHERE, guessed, given)
    for key in with_context:
        columns = np.flatnonzero((pattern == found[key]) & is_left)
        inside = columns[_in_context(cells, forms, columns, names[key].context)]
        sound[inside], is_left[inside] = cells.symbols.index(names[key].sound), False
        if not len(inside):
            del found[key]
        elif len(inside) < len(columns):
            splits.append(Split(inside, SPLIT + names[key].context))
    languages = comparison.whole.dataset.languages.name_of
    lost = [
        f"{starred(x.sound)} for {x.title(languages)}" for k, x in names.items() if k not in found
    ]
    note = f"No pattern here fits these names of yours, so they were not used: {listed(lost, 6)}."
    comparison = replace(comparison, splits=splits) if splits else comparison
    return NamedSites(comparison, sound, [note] * bool(lost))


def with_symbols(comparison: ComparedSets, sounds: Iterable[str]) -> ComparedSets:
    """Its cells also know these, though no word has them."""
    if not (new := sorted(set(sounds) - set(comparison.cells.symbols))):
        return comparison
    cells = replace(comparison.cells, symbols=[*comparison.cells.symbols, *new])
    return replace(comparison, cells=cells)


def reflex_table(comparison: ComparedSets) -> ReflexTable:
    cells, ids = comparison.cells, comparison.selection.dataset.languages.id_of
    pattern, language, symbol, attested = comparison.patterns.reflexes
    languages, symbols = (
        np.array([ids[x] for x in cells.languages]),
        np.array(cells.symbols, object),
    )
    return ReflexTable(pattern, languages[language], symbols[symbol], attested)


def _in_context(cells: AlignedCells, forms: Indices, columns: Indices, text: str) -> np.ndarray:
    """By the proto-forms, which have a symbol for each column."""
    words, spans = [], []
    for column, number in zip(columns.tolist(), cells.set_of_column[columns].tolist(), strict=True):
        first, end = cells.first[number : number + 2]
        words.append(tuple(cells.symbols[own] for own in forms[first:end] if own != NOTHING))
        before = int(np.count_nonzero(forms[first:column]))
        spans.append((before, before + bool(forms[column])))
    return in_context(parse_context(text), words, spans)
