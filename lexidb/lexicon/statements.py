"""What the user has said of a dataset's history: her sound laws, and her names for patterns.

Each statement is a text under a key, and has revisions as a word has.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from lexidb.lexicon.changes import Difference
from lexidb.lexicon.trained import GAP

Statements = Mapping[str, str]

LAWS = "laws"
_PATTERN = "pattern "
_LANGUAGES_SHOWN = 6


class KnownReflex(NamedTuple):
    language_id: int
    segment: str
    recurs: bool


class PatternName(NamedTuple):
    """A pattern is known by its reflexes, since each run numbers its patterns anew."""

    reflexes: tuple[KnownReflex, ...]
    context: str
    """In the notation of laws. If there is one, the name is just for the sites in it."""
    sound: str
    """GAP says that the ancestor had none."""

    @property
    def key(self) -> str:
        return _PATTERN + hashlib.sha256(json.dumps(self[:2]).encode()).hexdigest()[:16]

    @property
    def text(self) -> str:
        return json.dumps(self, ensure_ascii=False)

    def title(self, languages: Mapping[int, str]) -> str:
        """One language for each reflex comes first."""
        named = [(languages[x], sound) for x, sound, _ in self.reflexes if x in languages]
        first = {sound: language for language, sound in reversed(named)}
        shown = sorted(named, key=lambda own: first[own[1]] != own[0])[:_LANGUAGES_SHOWN]
        parts = [f"{language} {sound.replace(GAP, '∅')}" for language, sound in shown]
        parts += ["…"] * (len(named) > len(shown))
        return " : ".join(parts) + f" / {self.context}" * bool(self.context)


def starred(sound: str) -> str:
    return "∅" if sound == GAP else f"*{sound}"


def pattern_names(statements: Statements) -> dict[str, PatternName]:
    texts = ((key, statements[key]) for key in sorted(statements) if key.startswith(_PATTERN))
    rows = ((key, json.loads(text)) for key, text in texts)
    return {key: PatternName(tuple(map(KnownReflex._make, x[0])), *x[1:]) for key, x in rows}


def statement_differences(
    old: Statements, new: Statements, languages: Mapping[int, str]
) -> list[Difference]:
    found = list(_of_laws(old.get(LAWS, ""), new.get(LAWS, "")))
    before, after = pattern_names(old), pattern_names(new)
    for key, name in (before | after).items():
        if before.get(key) != after.get(key):
            sounds = (starred(own[key].sound) if key in own else "" for own in (before, after))
            what = f"the pattern {name.title(languages)}"
            found.append(Difference("changed", None, what, "proto-phoneme", *sounds))
    return found


def _of_laws(old: str, new: str) -> Iterator[Difference]:
    before, after = (own.split("\n") if own else [] for own in (old, new))
    for step, a, end, b, stop in SequenceMatcher(None, before, after).get_opcodes() * (old != new):
        lines = zip_longest(before[a:end], after[b:stop], fillvalue="") if step != "equal" else ()
        for line, texts in enumerate(lines, b + 1):
            if any(texts):
                yield Difference("changed", None, "the sound laws", f"line {line}", *texts)
