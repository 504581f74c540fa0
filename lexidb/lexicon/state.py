"""A lexicon that is open for changes, word by word: what edits change and merges compare."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Language, Meaning, Notation, Segments, Transcription
from lexidb.lexicon.tables import SetTable, WordTable

KINDS = ("language", "meaning")
"""The two things that a word is filed under."""


class SetName(NamedTuple):
    meaning: int
    """The meaning within which the label is unique, or GLOBAL."""
    label: str
    loan: bool = False
    makes_pairs: bool = True
    twin: int = 0
    """Tells apart sets that agree in all else, as one of words and one of morphemes may."""


class Membership(NamedTuple):
    set: SetName
    doubtful: bool = False
    morpheme: int = 0
    segment_slice: str = ""


class SetLink(NamedTuple):
    a: SetName
    b: SetName
    doubtful: bool


class Word(NamedTuple):
    """A row of the table of words, with the sets that it is in."""

    language: int
    meaning: int
    source_id: str
    form: str
    raw: str
    spelling: Transcription | None = None
    phonetic: Transcription | None = None
    loan: bool = False
    extra: Mapping[str, str] = {}
    file: int = 0
    """The source that it came from. 0: the one that is being stored."""
    line: int | None = None
    sets: frozenset[Membership] = frozenset()
    judged: bool = False
    proposed_by: int | None = None
    """The run whose sets were accepted for it."""

    def in_sets(self, sets: frozenset[Membership]) -> "Word":
        if sets == self.sets:
            return self
        is_alone = self.judged and not any(m.set.makes_pairs for m in self.sets)
        return self._replace(sets=sets, judged=is_alone or any(m.set.makes_pairs for m in sets))

    def segments(self, notation: Notation) -> Segments:
        """In this notation, if it has that."""
        own = self.spelling if notation == "spelling" else self.phonetic
        own = own or self.phonetic or self.spelling
        return own.segments if own else ()

    def under(self, kind: str, key: int) -> "Word":
        """With another "language" or "meaning"."""
        return self._replace(language=key) if kind == "language" else self._replace(meaning=key)

    def unjudged(self) -> "Word":
        return self._replace(sets=frozenset(), judged=False, proposed_by=None)

    def judged_as(self, other: "Word") -> "Word":
        return self._replace(sets=other.sets, judged=other.judged, proposed_by=other.proposed_by)

    @property
    def cells(self) -> tuple[object, ...]:
        """All but its judgement."""
        return self[:_CELLS]

    @property
    def judgement(self) -> tuple[object, ...]:
        return self.sets, self.judged, self.proposed_by


_CELLS = Word._fields.index("sets")


@dataclass
class State:
    """It has all languages and meanings, but may have just some words. New IDs are negative."""

    notation: Notation
    languages: dict[int, Language] = field(default_factory=dict)
    meanings: dict[int, Meaning] = field(default_factory=dict)
    words: dict[int, Word] = field(default_factory=dict)
    links: frozenset[SetLink] = frozenset()

    @classmethod
    def of(cls, lexicon: Lexicon) -> "State":
        """For their names, it needs the lexicon's empty sets too."""
        names, own = set_names(lexicon.sets), lexicon.words
        places = defaultdict(list)
        for key, word, *details in lexicon.members.rows():
            places[word].append((key, *details))

        @cache
        def memberships(rows: tuple[Any, ...]) -> frozenset[Membership]:
            return frozenset(Membership(names[key], *details) for key, *details in rows)

        ids = own.id.tolist()
        words = zip(
            *(getattr(own, name).tolist() for name in Word._fields[:_CELLS]),
            [memberships(tuple(places.get(key, ()))) for key in ids],
            own.judged.tolist(),
            [run or None for run in own.proposed_by.tolist()],
            strict=True,
        )
        return cls(
            lexicon.notation,
            lexicon.languages.records(),
            lexicon.meanings.records(),
            dict(zip(ids, map(Word._make, words), strict=True)),
            frozenset(SetLink(names[a], names[b], x) for a, b, x in lexicon.links.rows()),
        )

    def copy(self) -> "State":
        return replace(
            self,
            languages=dict(self.languages),
            meanings=dict(self.meanings),
            words=dict(self.words),
        )

    def named(self, kind: str) -> dict[int, Language] | dict[int, Meaning]:
        """The languages or the meanings."""
        return self.languages if kind == "language" else self.meanings

    def members(self) -> dict[SetName, set[int]]:
        found = defaultdict(set)
        for key, word in self.words.items():
            for membership in word.sets:
                found[membership.set].add(key)
        return dict(found)

    def title(self, word: Word) -> str:
        language, meaning = self.languages[word.language], self.meanings[word.meaning]
        return f"{language.name} {word.form!r} for {meaning.name!r}"

    def judged_as(self, lexicon: Lexicon) -> "State":
        """With the judgements of another lexicon of the same words."""
        other, words = State.of(lexicon), {}
        for key, new in other.words.items():
            old = self.words[key]
            run = old.proposed_by if new.sets == old.sets else None
            words[key] = old._replace(sets=new.sets, judged=new.judged, proposed_by=run)
        return replace(self, words=words, links=other.links)


def set_names(sets: SetTable) -> dict[int, SetName]:
    names, twins = {}, Counter[tuple[object, ...]]()
    for key, label, scope, loan, makes_pairs in sets.rows():
        own = scope, label, loan, makes_pairs
        names[key] = SetName(*own, twins[own])
        twins[own] += 1
    return names


def word_table(words: Mapping[int, Word]) -> WordTable:
    columns = {name: [getattr(x, name) for x in words.values()] for name in Word._fields}
    runs = [run or 0 for run in columns.pop("proposed_by")]
    return WordTable.of(**columns, id=words, proposed_by=runs)
