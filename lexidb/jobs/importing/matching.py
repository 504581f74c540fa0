"""Finding a file's languages, meanings and words among those of a stored dataset."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from lexidb.lexicon.columns import objects
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import name_key
from lexidb.lexicon.records import Language, Meaning, Note
from lexidb.lexicon.rows import NamedWord

WordKey = Callable[[NamedWord], Hashable]

_LIKELY_COMPARISONS = 200_000
"""Similar spellings are looked for while that takes no more comparisons than this."""


def with_stored_names(
    incoming: ReadFile, languages: Mapping[int, Language], meanings: Mapping[int, Meaning]
) -> ReadFile:
    """The incoming list, with the dataset's names for the languages and meanings of both."""
    lexicon = incoming.lexicon
    new = [dict(zip(x.name, x.code, strict=True)) for x in (lexicon.languages, lexicon.meanings)]
    old = [{x.name: x.code for x in own.values()} for own in (languages, meanings)]
    names = list(map(_match_names, new, old))
    notes = [note for kind in (1, 0) for note in _part_namesakes(names[kind], new[kind], old[kind])]
    by_code, line = _match_codes(new[1], old[1], names[1]), _first_lines(lexicon)
    notes += [
        Note(line[name], "matched meaning", f"{name!r} is {other!r}, by Concepticon ID.", name)
        for name, other in by_code.items()
    ]
    names[1] |= by_code
    renamed = [objects(own.get(x, x) for x in all_) for own, all_ in zip(names, new, strict=True)]
    lexicon = replace(
        lexicon,
        languages=replace(lexicon.languages, name=renamed[0]),
        meanings=replace(lexicon.meanings, name=renamed[1]),
    )
    assumptions = list(incoming.assumptions)
    return replace(incoming, lexicon=lexicon, assumptions=assumptions, notes=incoming.notes + notes)


def match_words(
    incoming: Sequence[NamedWord], stored: Sequence[NamedWord], keys: Iterable[WordKey]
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


def unmatched_meanings(incoming: Lexicon, stored: Lexicon) -> list[Note]:
    """A note for each meaning that the dataset lacks, with those of its own that it may be."""
    known = {meaning.name: meaning for meaning in stored.meanings.records().values()}
    used = incoming.meanings.id_of
    new = [meaning for meaning in incoming.meanings.records().values() if meaning.name not in known]
    alike: dict[str, list[str]] = defaultdict(list)
    for name, meaning in known.items():
        for clue in () if name in used else _clues(meaning):
            alike[clue].append(name)
    spellings = list(alike) if len(new) * len(alike) <= _LIKELY_COMPARISONS else []
    line, notes = _first_lines(incoming), []
    for meaning in new:
        clues = _clues(meaning)
        clues += get_close_matches(name_key(meaning.name), spellings, cutoff=0.8)
        likely = list(dict.fromkeys(name for clue in clues for name in alike.get(clue, ())[:3]))[:3]
        hint = f" It may be {' or '.join(map(repr, likely))}." if likely else ""
        message = f"{meaning.name!r} matches no meaning of the dataset, and is added.{hint}"
        notes.append(Note(line[meaning.name], "new meaning", message, meaning.name))
    return notes


def _first_lines(lexicon: Lexicon) -> dict[str, int | None]:
    """Of each meaning."""
    return dict(zip(lexicon.meaning_names[::-1], lexicon.words.line[::-1], strict=True))


def _match_names(incoming: Iterable[str], stored: Iterable[str]) -> dict[str, str]:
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
    incoming: dict[str, str | None], stored: dict[str, str | None], matched: dict[str, str]
) -> dict[str, str]:
    """Match what is left by Concepticon ID, where only one meaning on each side has it."""
    sides: dict[str | None, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, meanings in enumerate((incoming, stored)):
        for name, code in meanings.items():
            sides[code][side].append(name)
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
