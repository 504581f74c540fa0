"""Which languages of a list are no witnesses of their own: copies, and proto-languages."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from lexidb.evaluate.distances import distances_by_sets
from lexidb.lexicon.arrays import Indices, Words, best_of_each, sums
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.model import Lexicon
from lexidb.partition.connected import linked

SAME_WORDS, FEWEST_MEANINGS = 0.95, 20
"""Two entries are one language if they have the very same word for this share of their common
meanings, and have so many of those."""
_PROTO = re.compile(r"(?<![^\W_])(proto|прото)", re.IGNORECASE)
_SHORT_FOR_PROTO = re.compile(r"[Pp][A-Z][A-Za-z]{0,3}")


@dataclass(frozen=True)
class Roles:
    copies: Mapping[str, str] = field(default_factory=dict)
    """The language that each repeats."""
    protos: Sequence[str] = ()

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Roles":
        """A proto-language has *proto* in its name, or a star before most of its words."""
        words, cells = lexicon.segmented, zip(lexicon.words.raw, lexicon.words.form, strict=True)
        starred = np.array([raw[:1] == "*" or form[:1] == "*" for raw, form in cells])
        mostly = 2 * sums(words.language, starred) > np.bincount(words.language)
        named = _named_proto(words.languages)
        protos = [words.languages[own] for own in np.flatnonzero(mostly | named).tolist()]
        # With fewer than two others, the proto-languages are what is being compared.
        if len(words.languages) - len(protos) < 2:
            return cls(_copies(words, np.ones(len(named), np.bool_)))
        return cls(_copies(words, ~(mostly | named)), protos)

    def but(self, witnesses: Collection[str]) -> "Roles":
        """With these languages as witnesses in their own right."""
        copies = {copy: own for copy, own in self.copies.items() if copy not in witnesses}
        return Roles(copies, [name for name in self.protos if name not in witnesses])

    def distinct(self, lexicon: Lexicon, known: Judgements | None) -> tuple[Lexicon, Indices]:
        """The list with each language once; and for each word, the one there that stands for it.

        A copy's words become its original's, unless that has them already and `known` agrees.
        """
        words, every = lexicon.segmented, np.arange(len(lexicon.segmented))
        if not self.copies:
            return lexicon, every
        number = {name: i for i, name in enumerate(words.languages)}
        original = np.array([number[self.copies.get(name, name)] for name in words.languages])
        language, same = original[words.language], every.copy()
        is_copy, first = language != words.language, dict[object, int]()
        both = np.flatnonzero(np.isin(language, language[is_copy]))
        for word in both[np.argsort(is_copy[both], kind="stable")].tolist():
            judged = (*known.sets(word), word if known.answered[word] else None) if known else ()
            key = language[word], words.meaning[word], words.segments[word], judged
            earlier = first.setdefault(key, word)
            same[word] = earlier if is_copy[word] else word
        kept = np.flatnonzero(same == every)
        ids = np.array([lexicon.languages.id_of[name] for name in words.languages])
        merged = replace(lexicon, words=replace(lexicon.words, language=ids[language]))
        words.handed_to((merged := merged.subset(kept)).segmented, kept)
        return merged, kept.searchsorted(same)


def _named_proto(names: Sequence[str]) -> np.ndarray:
    """A name such as PIE or POc counts too, unless the list writes its names in capitals."""
    short = np.array([bool(_SHORT_FOR_PROTO.fullmatch(name)) for name in names])
    capitals = np.array([name[1:2].isupper() for name in names])[~short]
    short &= 4 * np.count_nonzero(capitals) <= len(capitals)
    return np.array([bool(_PROTO.search(name)) for name in names]) | short


def _copies(words: Words, attested: np.ndarray) -> dict[str, str]:
    """Of the entries for one language, the fullest is the original, or else the first."""
    counts = distances_by_sets(words, words.coded.form)
    a, b = np.nonzero(counts.cognate >= int(SAME_WORDS * FEWEST_MEANINGS))
    shared = counts.meanings_of(a, b)
    same = (shared >= FEWEST_MEANINGS) & (counts.cognate[a, b] >= SAME_WORDS * shared)
    same &= attested[a] & attested[b]
    language = linked(a[same], b[same], np.ones(len(attested), np.int64))
    original = best_of_each(language, sums(words.language, np.ones(len(words))))[language]
    if len(np.unique(language[attested])) < 2:
        return {}  # Nothing would be left to compare.
    names = words.languages
    return {names[i]: names[own] for i, own in enumerate(original.tolist()) if own != i}
