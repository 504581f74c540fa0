"""The words that a job works with: some languages and meanings of a list, in one notation."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from lexidb.errors import LexidbError
from lexidb.lexicon.arrays import Corpus, corpus
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.lexicon.records import Notation, WordList


class Part(NamedTuple):
    languages: list[str]
    meanings: list[str]
    notes: list[str]
    """On what was left out that the user has not named."""


def choose_part(
    source: WordList,
    languages: Names = None,
    without: Names = None,
    meanings: Names | Path = None,
    min_coverage: float | None = None,
) -> Part:
    """A language's coverage is the share of the chosen meanings that it has a word for."""
    if min_coverage is not None and not 0 <= min_coverage <= 1:
        raise LexidbError(f"--min-coverage is a share, such as 0.7, and not {min_coverage:g}.")
    present = {word.language for word in source.words}
    names = choose_languages(languages, (x for x in source.languages if x.name in present))
    gone = set(() if without is None else choose_languages(without, source.languages))
    if not (names := [name for name in names if name not in gone]):
        raise LexidbError("--without leaves no language.")
    chosen, notes = [meaning.name for meaning in source.meanings], list[str]()
    if meanings is None and not min_coverage:
        return Part(names, chosen, notes)
    if meanings is not None:
        from lexidb.readers.formats.meaning_lists import choose_meanings

        chosen, notes = choose_meanings(meanings, source.meanings)
    wanted = set(chosen)
    cells = {(word.language, word.meaning) for word in source.words if word.meaning in wanted}
    counts = Counter(language for language, _ in cells)
    coverage = {name: counts[name] / len(chosen) for name in names}
    thin = {name: own for name, own in coverage.items() if not own or own < (min_coverage or 0)}
    if len(thin) == len(names):
        raise LexidbError(
            f"No language has words for enough of the {len(chosen):,} meanings. The fullest has "
            f"{max(counts[name] for name in names):,}."
        )
    if thin:
        named = [f"{name} ({counts[name]:,})" for name in thin]
        notes.append(
            f"Left out, with too few of the {len(chosen):,} meanings: {listed(named, 30)}."
        )
    return Part([name for name in names if name not in thin], chosen, notes)


def choose_notation(source: WordList, asked: str | None, preferred: Notation | None) -> Notation:
    """The notation asked for; else the scorer's, if most words have it; else the dataset's."""
    counts: dict[Notation, int] = {
        "spelling": sum(word.spelling is not None for word in source.words),
        "phonetic": sum(word.phonetic is not None for word in source.words),
    }
    if asked is None:
        usual = preferred is not None and counts[preferred] >= 0.9 * len(source.words)
        return preferred if preferred and usual else source.notation
    for notation, count in counts.items():
        if notation == asked:
            if not count:
                raise LexidbError(f"No word has a {asked} form. Use --notation {source.notation}.")
            return notation
    raise LexidbError(f"--notation is spelling or phonetic, not {asked!r}.")


def choose_words(
    name: str,
    source: WordList,
    languages: Names,
    notation: Notation,
    meanings: list[str] | None = None,
) -> Corpus:
    part = choose_part(source, languages)
    chosen, wanted = set(part.languages), set(meanings or part.meanings)
    positions = [
        i for i, w in enumerate(source.words) if w.language in chosen and w.meaning in wanted
    ]
    return corpus(name, source, notation, positions)
