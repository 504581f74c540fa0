"""How large a meaning may be. Its pairs are all in memory at once."""

import numpy as np

from lexidb.errors import OverLimit, option
from lexidb.history.kinship.division import divide
from lexidb.lexicon.arrays import Indices, Words, sums
from lexidb.lexicon.model import Lexicon
from lexidb.sounds.morphemes import Morphemes

MAX_WORDS_A_MEANING = 4000
"""Of one family, if the scorer tells families apart. It holds for their morphemes too."""


def check_meanings(lexicon: Lexicon, adaptive: bool) -> int:
    """Gives how many meanings together take no more memory than one at the limit."""
    words = lexicon.segmented
    family = np.zeros(len(words.languages), np.int64)
    if adaptive and np.bincount(words.meaning).max() > MAX_WORDS_A_MEANING:
        family = divide(words, lexicon.judgements)
    largest = _largest(words, family, "words")
    group = family[words.language] * len(words.meanings) + words.meaning
    if adaptive and sums(group, words.coded.sounds.length).max() > MAX_WORDS_A_MEANING:
        largest = _largest(Morphemes.of(words, family).parts, family, "morphemes")
    return int((MAX_WORDS_A_MEANING / largest) ** 2)


def _largest(words: Words, family: Indices, what: str) -> int:
    sizes = np.bincount(family[words.language] * len(words.meanings) + words.meaning)
    if sizes.max() > MAX_WORDS_A_MEANING:
        meaning = words.meanings[int(sizes.argmax()) % len(words.meanings)]
        raise OverLimit(
            f"{meaning!r} has {sizes.max():,} {what} to compare with each other, and a run takes "
            f"at most {MAX_WORDS_A_MEANING:,} a meaning. Choose some languages with "
            f"{option('languages')}."
        )
    return int(sizes.max())
