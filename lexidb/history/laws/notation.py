"""What a sound law is made of, and how it is written. docs/laws.md describes the notation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexidb.sounds.distinctive import Feature, features_of
from lexidb.sounds.stress import unstressed

NOTHING = "∅"
EDGE, SYLLABLE, BOUNDARY, ANYTHING, SAME = SIGNS = ("#", ".", "+", "...", "@")
"""The edge of a word, a syllable or a morpheme; any stretch; and the sound that is changing."""
WORDS = ("and", "or", "unless")
PLAIN = r"[^\s{}()\[\],>→/_#*&|\"=+.@$](?:[^\s{}()\[\],>→/_#*&|\"=+.@$]|\.(?=[^\W\d_]))*"
"""A segment that needs no quotation marks, unless it is spelt like a part of the notation."""
RESERVED = ("C", "V", NOTHING, "Ø", "0", *WORDS)
_KINDS = {"C": Feature("consonant", True), "V": Feature("vowel", True)}


class SoundClass(NamedTuple):
    """One segment; or `C`, `V` or any sound, with some features; or one of the signs."""

    segment: str = ""
    kind: str = ""
    features: tuple[Feature, ...] = ()

    def has(self, segment: str) -> bool:
        """A segment that is written without a stress mark stands for the stressed one too."""
        if self.kind in SIGNS:
            return self.kind == ANYTHING or self.kind == segment == BOUNDARY
        own = features_of(segment)
        if self.segment and self.segment not in (segment, unstressed(segment)):
            return False
        wanted = self.features + ((_KINDS[self.kind],) if self.kind else ())
        is_kind = bool(own) and ("tone" in own) == self.is_tone
        return is_kind and all((name in own) == has for name, has in wanted)

    @property
    def is_tone(self) -> bool:
        return ("tone", True) in self.features or "tone" in features_of(self.segment)

    def __str__(self) -> str:
        head = self.kind or (self.segment and _quoted(self.segment))
        bundle = f"[{' '.join(map(str, self.features))}]"
        return head + bundle * bool(self.features or not head)


class Term(NamedTuple):
    """One place in a law. In a result, an empty segment among its choices is no sound."""

    choices: tuple[SoundClass, ...]
    times: Literal["once", "optional", "any"] = "once"

    @classmethod
    def of(cls, *segments: str) -> "Term":
        return cls(tuple(map(SoundClass, segments)))

    @classmethod
    def named(cls, kind: str) -> "Term":
        return cls((SoundClass(kind=kind),))

    def has(self, segment: str) -> bool:
        return any(own.has(segment) for own in self.choices)

    def names(self, sign: str) -> bool:
        return any(own.kind == sign for own in self.choices)

    def __str__(self) -> str:
        text = ", ".join(map(str, self.choices))
        text = f"{{{text}}}" if self.choices[1:] else text
        return {"once": text, "optional": f"({text})", "any": f"{text}*"}[self.times]


class Context(NamedTuple):
    before: tuple[Term, ...] = ()
    after: tuple[Term, ...] = ()
    link: str = "or"
    """How it is joined to the contexts before it: one of WORDS. The first has `or` or `unless`."""

    def __str__(self) -> str:
        return " ".join([*map(str, self.before), "_", *map(str, self.after)])


class Output(NamedTuple):
    """One place in a law's result: a sound for each choice of one of the target's elements, or
    just one sound, or else that element's own sound with some features changed.
    """

    written: Term
    source: int | None = None


@dataclass(frozen=True)
class Law:
    target: tuple[Term, ...]
    result: tuple[Output, ...]
    contexts: tuple[Context, ...] = ()
    line: int = field(default=0, compare=False)

    @property
    def change(self) -> str:
        sides = (self.target, [own.written for own in self.result])
        return " > ".join(" ".join(map(str, side)) or NOTHING for side in sides)

    def elements(self) -> Iterable[Term]:
        """Those that are looked for in a word."""
        yield from self.target
        for context in self.contexts:
            yield from (*context.before, *context.after)

    def __str__(self) -> str:
        links = (
            own.link if at or own.link != "or" else "/" for at, own in enumerate(self.contexts)
        )
        return " ".join([self.change, *map("{} {}".format, links, self.contexts)])


Laws = Mapping[str, Sequence[Law]]
"""Each language's, in order."""


def heading(language: str) -> str:
    is_plain = language == language.strip() and not re.search('[,">→=]|//', language)
    return (language if is_plain else _in_quotes(language)) + ":"


def _quoted(segment: str) -> str:
    is_plain = re.fullmatch(PLAIN, segment) and not segment.endswith("-")
    return (
        segment
        if segment == NOTHING or (is_plain and segment not in RESERVED)
        else _in_quotes(segment)
    )


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
