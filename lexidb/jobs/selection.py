"""The words that a job works with: some languages and meanings of a list, in one notation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexidb.errors import BadArgument, Unsuitable, option
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.lexicon.records import Notation


class ChosenPart(NamedTuple):
    languages: list[str]
    meanings: list[str]
    notes: list[str]
    """On what was left out that the user has not named."""


def choose_part(
    source: Lexicon,
    languages: Names = None,
    without: Names = None,
    meanings: Names | Path = None,
    min_coverage: float | None = None,
) -> ChosenPart:
    """A language's coverage is the share of the chosen meanings that it has a word for."""
    if min_coverage is not None and not 0 <= min_coverage <= 1:
        raise BadArgument(
            f"{option('min_coverage')} is a share, such as 0.7, and not {min_coverage:g}."
        )
    known, present = source.languages.records(), set(source.words.language.tolist())
    names = choose_languages(languages, (x for key, x in known.items() if key in present))
    gone = set(() if without is None else choose_languages(without, known.values()))
    if not (names := [name for name in names if name not in gone]):
        raise BadArgument(f"{option('without')} leaves no language.")
    chosen, notes = source.meanings.name.tolist(), list[str]()
    if meanings is None and not min_coverage:
        return ChosenPart(names, chosen, notes)
    if meanings is not None:
        from lexidb.readers.formats.meaning_lists import choose_meanings

        chosen, notes = choose_meanings(meanings, list(source.meanings.records().values()))
    wanted = source.is_of(names, chosen)
    cells = set(zip(source.language_names[wanted], source.meaning_names[wanted], strict=True))
    counts = Counter(language for language, _ in cells)
    coverage = {name: counts[name] / len(chosen) for name in names}
    thin = {name: own for name, own in coverage.items() if not own or own < (min_coverage or 0)}
    if len(thin) == len(names):
        raise Unsuitable(
            f"No language has words for enough of the {len(chosen):,} meanings. The fullest has "
            f"{max(counts[name] for name in names):,}."
        )
    if thin:
        named = [f"{name} ({counts[name]:,})" for name in thin]
        notes.append(
            f"Left out, with too few of the {len(chosen):,} meanings: {listed(named, 30)}."
        )
    return ChosenPart([name for name in names if name not in thin], chosen, notes)


def choose_notation(source: Lexicon, asked: str | None, preferred: Notation | None) -> Notation:
    """The notation asked for; else the scorer's, if most words have it; else the dataset's."""
    counts: dict[Notation, int] = {
        "spelling": sum(map(bool, source.words.spelling)),
        "phonetic": sum(map(bool, source.words.phonetic)),
    }
    if asked is None:
        usual = preferred is not None and counts[preferred] >= 0.9 * len(source)
        return preferred if preferred and usual else source.notation
    for notation, count in counts.items():
        if notation == asked:
            if not count:
                other = option("notation", source.notation)
                raise Unsuitable(f"No word has a {asked} form. Use {other}.")
            return notation
    raise BadArgument(f"{option('notation')} is spelling or phonetic, not {asked!r}.")


def choose_words(
    source: Lexicon, languages: Names, notation: Notation, meanings: Sequence[str] | None = None
) -> Lexicon:
    kept = source.is_of(choose_part(source, languages).languages, meanings or None)
    return replace(
        source if kept.all() else source.subset(kept), notation=notation
    ).in_order_of_words()
