"""From the names that a user gives to the words that a job works with."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from lexidb.errors import LexidbError, suggestion
from lexidb.records import Language, Notation, WordList
from lexidb.words import Corpus, corpus

Names = str | Sequence[str] | None
"""A list of names, or one text with commas between them."""


def choose_languages(given: Names, known: Iterable[Language]) -> list[str]:
    """By name or Glottocode. A Glottocode means every language that has it."""
    codes = {language.name: language.glottocode for language in known}
    return choose_names(given, codes, "language", codes)


def choose_names(
    given: Names, known: Iterable[str], what: str, codes: Mapping[str, str | None] | None = None
) -> list[str]:
    """The known names that `given` means, in their own order. Case and spacing do not matter."""
    known = list(known)
    if given is None:
        return known
    loose: dict[str, list[str]] = {}
    for name in known:
        loose.setdefault(_loosely(name), []).append(name)
    parts = given.split(",") if isinstance(given, str) else list(given)
    chosen: set[str] = set()
    while parts:
        # A name may hold commas itself, so the longest one that fits is taken.
        spans = range(len(parts), 0, -1) if isinstance(given, str) else [1]
        count = next((n for n in spans if _loosely(",".join(parts[:n])) in loose), 1)
        name, parts = ",".join(parts[:count]).strip(), parts[count:]
        matches = [name] if name in known else loose.get(_loosely(name), [])
        if not matches and codes:
            coded = [
                own for own, code in codes.items() if code and _loosely(code) == _loosely(name)
            ]
            if coded:
                chosen.update(coded)
                continue
        if name and len(matches) != 1:
            raise LexidbError(f"There is no {what} {name!r}.{suggestion(name, known)}")
        chosen.update(matches)
    if not chosen:
        raise LexidbError(f"Name at least one {what}.")
    return [name for name in known if name in chosen]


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


def choose_words(name: str, source: WordList, languages: Names, notation: Notation) -> Corpus:
    present = {word.language for word in source.words}
    chosen = set(choose_languages(languages, (x for x in source.languages if x.name in present)))
    positions = [i for i, word in enumerate(source.words) if word.language in chosen]
    return corpus(name, source, notation, positions)


def listed(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def _loosely(name: str) -> str:
    return "".join(unicodedata.normalize("NFC", name).casefold().replace("_", " ").split())
