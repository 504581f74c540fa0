"""How near two glosses are: by their words, by their concepts, and by concepts that are near."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from lexidb.history.etyma.concepts import near_concepts
from lexidb.history.etyma.terms import Terms
from lexidb.lexicon.arrays import sums
from lexidb.lexicon.senses import ASIDE, senses_of

ConceptsOf = Callable[[str], Sequence[str]]
"""The Concepticon IDs that a text is a gloss of, the likeliest first."""

CONCEPT = "#"
"""A term is the stem of a word, or this mark and a Concepticon ID."""
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")
_ENDING = re.compile(
    r"(?<=\w{3})(?:ness|ing|ied|ies|ed|es|er|ly|[aei]rse|[ai]d[oa]|[aei]r|[aeoy]s?|s)$"
)
"""Of English and Spanish. Other languages have their words cut short, too."""
_STEM = 6
_INDIRECT = 0.5
"""The weight of a word in brackets, of the concept of one word, and of a near concept."""


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


def stem_of(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold())
    plain = "".join(x for x in letters if not unicodedata.combining(x))
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", plain))[:_STEM]


def sense_terms(
    glosses: Sequence[str], given: Sequence[str | None], concepts_of: ConceptsOf
) -> Terms:
    """A row for each gloss. `given` has its Concepticon ID, if the list names one."""
    of_word = cache(lambda word: (stem_of(word), concepts_of(word)))
    rows = [
        _terms(gloss, own, concepts_of, of_word) for gloss, own in zip(glosses, given, strict=True)
    ]
    near = near_concepts({x[1:] for row in rows for x in row if x[0] == CONCEPT})
    for row in rows:
        for term, weight in list(row.items()):
            for other, nearness in near.get(term[1:], ()) if term[0] == CONCEPT else ():
                own = _INDIRECT * weight * nearness
                row[CONCEPT + other] = max(row.get(CONCEPT + other, 0), own)
    names = sorted({term for row in rows for term in row})
    number = {name: at for at, name in enumerate(names)}
    terms = np.array([number[x] for row in rows for x in row], np.int64)
    weights = np.array([x for row in rows for x in row.values()], np.float64)
    rarity = np.log((len(rows) + 1) / (0.5 + sums(terms, weights, len(names))))
    gloss_of = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    return Terms.of_cells(len(rows), gloss_of, terms, weights * rarity[terms], names)


def _terms(
    gloss: str,
    given: str | None,
    concepts_of: ConceptsOf,
    of_word: Callable[[str], tuple[str, Sequence[str]]],
) -> dict[str, float]:
    found: dict[str, float] = {}

    def add(term: str, weight: float) -> None:
        found[term] = max(found.get(term, 0), weight)

    texts = [(own, 1.0) for own in senses_of(gloss)] + [
        (x, _INDIRECT) for x in ASIDE.findall(gloss)
    ]
    for text, weight in texts:
        words = words_of(text)
        whole = () if given or weight < 1 else concepts_of(text)
        for rank, concept in enumerate(whole):
            add(CONCEPT + concept, 1.0 / (1 + rank))
        for stem, concepts in map(of_word, words):
            add(stem, own := weight / len(words) ** 0.25)
            for concept in () if given or whole else concepts[:1]:
                add(CONCEPT + concept, own * _INDIRECT)
    if given:
        add(CONCEPT + given, 1.0)
    return found
