"""Whether a text is a gloss, and of which concepts, by Concepticon's glosses in many languages.

Concepticon (List and others, CC BY 4.0) comes with the package pysem.
"""

import marshal
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from lexidb.system.cache import cached

ENGLISH = "en"
_LANGUAGES = (ENGLISH, "es", "fr", "pt", "de", "ru", "zh", "it", "nl", "ja", "ar", "fa", "tr", "vi")
"""Lists are glossed in these. Concepticon's other languages only help to tell a translation."""
_PROSE_LANGUAGES = _LANGUAGES[:6]
_NUMBERING = re.compile(r"^[\W_]*(?:[\d.]+[a-z]?[\W_]+)?")
_NOTE = re.compile(r"[(\[{（].*?(?:[)\]}）]|$)")
_ALTERNATIVES = re.compile(r"[,;/，、]| or ")
_PARTICLE = re.compile(r"^(?:(?:to|the|an?|be|el|la|le|der|die|das) )+")
_NO_KEY = re.compile(r" \d$|\W+|(?<=[^\W\d]{3})\d$")
_WORD = re.compile(r"[^\W\d_]+")


class _Index(NamedTuple):
    concepts: dict[str, str]
    """For each key, its languages with its concepts in each, the likeliest first: en:12,7 es:3"""
    names: dict[str, str]
    """Concepticon's own gloss, by ID."""
    words: dict[str, str]
    """For each word in a gloss, its languages."""


@lru_cache(maxsize=1 << 16)
def concepts_of(text: str) -> dict[str, list[str]]:
    """For each language in which the text is a gloss, the IDs of its concepts."""
    index = _index().concepts
    found: dict[str, list[str]] = {}
    for key in _keys(text[:200]):
        for entry in index.get(key, "").split():
            language, _, ids = entry.partition(":")
            found.setdefault(language, ids.split(","))
    return found


def concept_name(concept: str) -> str:
    return _index().names.get(concept, "")


def is_gloss(text: str) -> bool:
    return is_prose(text) or (
        len(text) > 2 and not concepts_of(text).keys().isdisjoint(_PROSE_LANGUAGES)
    )


def gloss_language(texts: Iterable[str]) -> tuple[str, float]:
    """The language in which most of the texts are glosses, and the share of them that are."""
    found = list(map(concepts_of, texts))
    counts = Counter(language for concepts in found for language in concepts)
    best = max(_LANGUAGES, key=counts.__getitem__)
    return best, counts[best] / max(1, len(found))


def translation_share(pairs: Sequence[tuple[str, str]]) -> float:
    """The share of texts that gloss the same concept as their meanings, all in one language."""
    counts: Counter[str] = Counter()
    for text, meaning in pairs:
        if found := concepts_of(text):
            wanted = {concept for own in concepts_of(meaning).values() for concept in own}
            counts.update(x for x, own in found.items() if not wanted.isdisjoint(own))
    return max(counts.values(), default=0) / max(1, len(pairs))


def is_prose(text: str) -> bool:
    """Whether a text is several words, most of them in one of the languages of scholarship."""
    words = _WORD.findall(text.casefold())
    if len(words) < 2:
        return False
    index = _index().words
    known = [(word, language) for word in words for language in index.get(word, "").split()]
    counts = Counter(language for _, language in known)
    letters: Counter[str] = Counter()
    for word, language in known:
        letters[language] += len(word) * (len(word) > 2)
    return any(count > 0.6 * len(words) and letters[x] > 5 for x, count in counts.items())


def _keys(text: str) -> list[str]:
    """The whole text; then without notes; then its first alternative, with and without `to`."""
    text = _NUMBERING.sub("", unicodedata.normalize("NFC", text).casefold()).replace("_", " ")
    bare = _NOTE.sub(" ", text).strip()
    first = _ALTERNATIVES.split(bare)[0].strip()
    stages = dict.fromkeys((text, bare, first, _PARTICLE.sub("", first)))
    return [key for key in dict.fromkeys(_NO_KEY.sub("", x) for x in stages) if key.isalpha()]


@cache
def _index() -> _Index:
    spec = find_spec("pysem")
    assert spec and spec.origin
    size = (Path(spec.origin).parent / "data" / "concepticon.zip").stat().st_size
    made_from = (size, sys.version, Path(__file__).read_bytes())
    return _Index(*marshal.loads(cached("concepticon", made_from, _build)))


def _build() -> bytes:
    from pysem.data import get_concepticon

    uses: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    names = {}
    words: dict[str, dict[str, None]] = defaultdict(dict)
    for language, glosses in get_concepticon().items():
        for gloss, concepts in glosses.items():
            keys = (
                [gloss] if gloss.isalpha() and gloss.islower() and gloss.isascii() else _keys(gloss)
            )
            for concept, name, lists, *_ in concepts:
                names[concept] = name
                for rank, key in enumerate(keys):
                    uses[key][language][concept] += lists / (1 + rank)
            for word in _WORD.findall(gloss.casefold()) if language in _PROSE_LANGUAGES else ():
                words[word][language] = None
    concepts = {
        key: " ".join(f"{x}:{','.join(_likely(counts))}" for x, counts in languages.items())
        for key, languages in uses.items()
    }
    return marshal.dumps((concepts, names, {word: " ".join(x) for word, x in words.items()}))


def _likely(counts: Counter[str]) -> list[str]:
    ranked = counts.most_common(3)
    return [concept for concept, count in ranked if 5 * count >= ranked[0][1]]
