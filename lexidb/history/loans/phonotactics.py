"""Which sound may follow which in a language. No word vouches for itself."""

from typing import NamedTuple

import numpy as np

from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import Indices, Scores, sums

SMOOTHING = 12.0
"""The language's frequencies of single sounds count as so many sightings after any sound."""


class Steps(NamedTuple):
    """From each sound of some words to the next, and from and to the edge, which is the gap."""

    word: Indices
    """A position among those words."""
    before: Indices
    after: Indices
    size: int
    """How many symbols there are."""

    @classmethod
    def of(cls, tokens: Tokens, words: Indices, code: Indices | None = None) -> "Steps":
        """`code` may merge the symbols into fewer."""
        code = np.arange(len(tokens.scores)) if code is None else code
        length = tokens.length[words]
        after = code[np.insert(tokens.symbol[tokens.of_words(words)], np.cumsum(length), -1)]
        word = np.repeat(np.arange(len(words)), length + 1)
        return cls(word, np.roll(after, 1), after, int(code.max()) + 1)

    def counts(self, weight: Scores) -> Scores:
        """By the sound before and the sound after. Each word has a weight."""
        cells = self.before * self.size + self.after
        return sums(cells, weight[self.word], self.size**2).reshape(self.size, self.size)

    def log_chances(self, counts: Scores, own: Scores | None = None) -> Scores:
        """Of each step. `own` is how much each word has itself put into the counts."""
        less = 0.0 if own is None else own[self.word]
        single = counts.sum(axis=0)
        alone = (single[self.after] - less + 0.2) / (single.sum() + 0.2 * np.count_nonzero(single))
        seen = counts[self.before, self.after] - less
        chances = counts.sum(axis=1)[self.before] - less
        return np.log((seen + SMOOTHING * alone) / (chances + SMOOTHING))

    def by_word(self, values: Scores) -> Scores:
        return sums(self.word, values)


class Expectation(NamedTuple):
    """What each word's own language makes of it, as logarithms of chances."""

    sound: Scores
    """For each token, and 0 for the gap."""
    end: Scores
    """That the word ends where it does."""
    frequency: Scores
    """Of each symbol in each language. These are shares themselves."""

    @classmethod
    def of(cls, tokens: Tokens, native: Scores) -> "Expectation":
        """`native` is the chance that each word is."""
        size, languages = len(tokens.scores), tokens.words.by_language
        found = cls(
            np.zeros(len(tokens.symbol)),
            np.zeros(len(tokens)),
            np.zeros((len(languages), size - 1)),
        )
        for language, words in enumerate(languages):
            found.learn(tokens, language, words, native[words])
        return found

    def learn(self, tokens: Tokens, language: int, words: Indices, native: Scores) -> None:
        steps, share = Steps.of(tokens, words), once_each(tokens, words)
        counts = steps.counts(native * share)
        chances = steps.log_chances(
            counts, np.minimum(native, _of_its_form(tokens, words, native * share))
        )
        last = np.cumsum(tokens.length[words] + 1) - 1
        self.sound[tokens.of_words(words)], self.end[words] = (
            np.delete(chances, last),
            chances[last],
        )
        single = counts.sum(axis=0)
        present = np.bincount(steps.after, minlength=steps.size) > 0
        self.frequency[language] = (own := (single + present)[:-1]) / own.sum()


def once_each(tokens: Tokens, words: Indices) -> Scores:
    """Weights by which a form with several meanings counts once."""
    return 1 / _of_its_form(tokens, words, np.ones(len(words)))


def _of_its_form(tokens: Tokens, words: Indices, values: Scores) -> Scores:
    _, form = np.unique(tokens.form[words], return_inverse=True)
    return sums(form, values)[form]
