"""Finding a file's languages, meanings and words among those of a stored dataset."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from lexidb.lexicon.names import name_key
from lexidb.lexicon.records import Meaning, Note, Word, WordList

WordKey = Callable[[Word], Hashable]

_LIKELY_COMPARISONS = 200_000
"""Similar spellings are looked for while that takes no more comparisons than this."""


def with_stored_names(incoming: WordList, stored: WordList) -> WordList:
    """The incoming list, with the dataset's names for the languages and meanings of both."""
    languages = _match_names(
        [x.name for x in incoming.languages], [x.name for x in stored.languages]
    )
    meanings = _match_names([x.name for x in incoming.meanings], [x.name for x in stored.meanings])
    concepts = [{x.name: x.concepticon_id for x in side.meanings} for side in (incoming, stored)]
    codes = [{x.name: x.glottocode for x in side.languages} for side in (incoming, stored)]
    apart = [*_part_namesakes(meanings, *concepts), *_part_namesakes(languages, *codes)]
    by_code = _match_codes(incoming.meanings, stored.meanings, meanings)
    line = first_lines(incoming.words, "meaning")
    notes = [
        Note(line[name], "matched meaning", f"{name!r} is {other!r}, by Concepticon ID.", name)
        for name, other in by_code.items()
    ]
    meanings |= by_code

    def renamed(word: Word) -> Word:
        language = languages.get(word.language, word.language)
        return replace(word, language=language, meaning=meanings.get(word.meaning, word.meaning))

    sets = [
        replace(s, meaning=meanings.get(s.meaning or "", s.meaning)) for s in incoming.gold.sets
    ]
    return replace(
        incoming,
        languages=[replace(x, name=languages.get(x.name, x.name)) for x in incoming.languages],
        meanings=[replace(x, name=meanings.get(x.name, x.name)) for x in incoming.meanings],
        words=list(map(renamed, incoming.words)),
        gold=replace(incoming.gold, sets=sets),
        assumptions=list(incoming.assumptions),
        notes=incoming.notes + apart + notes,
    )


def match_words(
    incoming: Sequence[Word], stored: Sequence[Word], keys: Iterable[WordKey]
) -> dict[int, int]:
    """Pair words of one language and meaning, one to one, by each key in turn; as positions."""
    matched: dict[int, int] = {}
    for key in keys:
        taken = set(matched.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for position, word in enumerate(stored):
            if position not in taken:
                waiting[word.language, word.meaning, key(word)].append(position)
        for position, word in enumerate(incoming):
            if position not in matched and (
                same := waiting.get((word.language, word.meaning, key(word)))
            ):
                matched[position] = same.popleft()
    return matched


def unmatched_meanings(incoming: WordList, stored: WordList) -> list[Note]:
    """A note for each meaning that the dataset lacks, with those of its own that it may be."""
    known = {meaning.name: meaning for meaning in stored.meanings}
    used = {meaning.name for meaning in incoming.meanings}
    new = [meaning for meaning in incoming.meanings if meaning.name not in known]
    alike: dict[str, list[str]] = defaultdict(list)
    for name, meaning in known.items():
        for clue in () if name in used else _clues(meaning):
            alike[clue].append(name)
    spellings = list(alike) if len(new) * len(alike) <= _LIKELY_COMPARISONS else []
    line, notes = first_lines(incoming.words, "meaning"), []
    for meaning in new:
        clues = _clues(meaning)
        clues += get_close_matches(name_key(meaning.name), spellings, cutoff=0.8)
        likely = list(dict.fromkeys(name for clue in clues for name in alike.get(clue, ())[:3]))[:3]
        hint = f" It may be {' or '.join(map(repr, likely))}." if likely else ""
        message = f"{meaning.name!r} matches no meaning of the dataset, and is added.{hint}"
        notes.append(Note(line[meaning.name], "new meaning", message, meaning.name))
    return notes


def first_lines(words: Sequence[Word], attribute: str) -> dict[str, int | None]:
    return {getattr(word, attribute): word.line for word in reversed(words)}


def _match_names(incoming: Sequence[str], stored: Sequence[str]) -> dict[str, str]:
    """By the very name; else regardless of case and spacing, where that leaves one candidate."""
    candidates: dict[str, list[str]] = defaultdict(list)
    for name in stored:
        candidates[name_key(name)].append(name)
    matched = {}
    for name in incoming:
        same = candidates.get(name_key(name), [])
        if name in same or len(same) == 1:
            matched[name] = name if name in same else same[0]
    return matched


def _part_namesakes(
    matched: dict[str, str], incoming: dict[str, str | None], stored: dict[str, str | None]
) -> Iterator[Note]:
    """Undo each match whose Concepticon IDs or Glottocodes differ: the name gets its code."""
    for name, other in matched.items():
        ours, theirs = incoming[name], stored[other]
        if ours and theirs and ours != theirs:
            same = [
                known for known, code in stored.items() if code == ours and known not in matched
            ]
            matched[name] = same[0] if len(same) == 1 else f"{name} ({ours})"
            message = f"{name!r} is {theirs} in the dataset, so {ours} is named {matched[name]!r}."
            yield Note(None, "same name", message, name)


def _match_codes(
    incoming: Sequence[Meaning], stored: Sequence[Meaning], matched: dict[str, str]
) -> dict[str, str]:
    """Match what is left by Concepticon ID, where only one meaning on each side has it."""
    sides: dict[str | None, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, meanings in enumerate((incoming, stored)):
        for meaning in meanings:
            sides[meaning.concepticon_id][side].append(meaning.name)
    taken = set(matched.values())
    return {
        ours[0]: theirs[0]
        for code, (ours, theirs) in sides.items()
        if code
        and len(ours) == len(theirs) == 1
        and ours[0] not in matched
        and theirs[0] not in taken
    }


def _clues(meaning: Meaning) -> list[str]:
    """What a meaning may share with its counterpart, the most telling first."""
    name = meaning.name.casefold()
    head, whole = (
        [word for word in re.findall(r"\w+", text) if word not in ("to", "the", "a", "of", "be")]
        for text in (re.sub(r"\([^()]*\)", " ", name), name)
    )
    code = [f"#{meaning.concepticon_id}"] if meaning.concepticon_id else []
    words = [word for word in whole if len(word) > 2]
    return list(dict.fromkeys(filter(None, [*code, "".join(head), *words])))
