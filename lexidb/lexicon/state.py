"""A dataset at one revision, by ID: what edits change and merges compare."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lexidb.lexicon.records import Gold, Language, Meaning, Notation, Transcription

KINDS = ("language", "meaning")
"""The two things that a word is filed under."""
GLOBAL = 0
"""In place of a meaning, for a label that holds across meanings."""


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


class Lexeme(NamedTuple):
    """A word with its judgement. Its fields are those of `Word`, but for the two IDs."""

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

    def in_sets(self, sets: frozenset[Membership]) -> "Lexeme":
        if sets == self.sets:
            return self
        return self._replace(sets=sets, judged=any(m.set.makes_pairs for m in sets))

    def under(self, kind: str, key: int) -> "Lexeme":
        """With another "language" or "meaning"."""
        return self._replace(language=key) if kind == "language" else self._replace(meaning=key)

    def unjudged(self) -> "Lexeme":
        return self._replace(sets=frozenset(), judged=False, proposed_by=None)

    def judged_as(self, other: "Lexeme") -> "Lexeme":
        return self._replace(sets=other.sets, judged=other.judged, proposed_by=other.proposed_by)

    @property
    def judgement(self) -> tuple[object, ...]:
        return self.sets, self.judged, self.proposed_by


@dataclass
class State:
    """It has all languages and meanings, but may have just some words. New IDs are negative."""

    notation: Notation
    languages: dict[int, Language] = field(default_factory=dict)
    meanings: dict[int, Meaning] = field(default_factory=dict)
    words: dict[int, Lexeme] = field(default_factory=dict)
    links: frozenset[SetLink] = frozenset()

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

    def title(self, word: Lexeme) -> str:
        language, meaning = self.languages[word.language], self.meanings[word.meaning]
        return f"{language.name} {word.form!r} for {meaning.name!r}"

    def with_gold(
        self, gold: Gold, word_ids: Sequence[int], meaning_ids: Mapping[str, int]
    ) -> "State":
        """With these judgements in place of its own."""
        names, sets = [], defaultdict(set)
        twins: Counter[SetName] = Counter()
        for own in gold.sets:
            scope = meaning_ids.get(own.meaning or "", GLOBAL)
            name = SetName(scope, own.label, own.loan, own.makes_pairs)
            names.append(name._replace(twin=twins[name]))
            twins[name] += 1
            for m in own.members:
                sets[m.word].add(
                    Membership(names[-1], m.doubtful, m.morpheme or 0, m.segment_slice or "")
                )
        words = {
            key: self.words[key]._replace(sets=frozenset(sets[at]), judged=at in gold.judged)
            for at, key in enumerate(word_ids)
        }
        for key, word in words.items():
            if word.sets != self.words[key].sets:
                words[key] = word._replace(proposed_by=None)
        links = (SetLink(names[x.set_a], names[x.set_b], x.doubtful) for x in gold.links)
        return replace(self, words=words, links=frozenset(links))
