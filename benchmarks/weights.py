"""Fit seeds/weights.toml again: `python -m benchmarks.weights`. It uses training lists only."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import tomli_w
from sklearn.linear_model import LogisticRegression

from benchmarks.detection import LEFT_OUT, lexicon_in, part, trained, training_lists
from benchmarks.harness import DATA
from benchmarks.planted import with_loans
from lexidb.history.loans.phonotactics import Expectation
from lexidb.history.loans.relatives import contact, oddness, suspects
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import CERTAIN, Indices, best_of_each
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.weights import BIAS, PATH
from lexidb.lexicon.weights import weights as shipped
from lexidb.partition.exact import partition_exact
from lexidb.scorers.adaptive import THRESHOLD, build
from lexidb.scorers.adaptive.compounds import Divided, compare_parts
from lexidb.scorers.adaptive.features.pairs import triangle
from lexidb.scorers.adaptive.method import verdict_on
from lexidb.scorers.adaptive.training.examples import cost_in_the_sets
from lexidb.scorers.protocol import ScorerOptions
from lexidb.sounds.morphemes import Morphemes

WITH_MORPHEMES = (
    "partial/train/northperu.tsv",
    "partial/train/rgyalrongic.tsv",
    "partial/train/tibetic.tsv",
    "cldf/mixtecan",
)
"""Not Burmish, in which equal forms of one meaning often have different labels."""
OF_MORPHEMES = 30_000
"""What each of those weighs."""
DRAWS = 2
UNMARKED = 0.005
"""Lists mark few of their loans. So many of the likeliest suspects are not taken for native."""


class Examples(NamedTuple):
    names: list[str]
    features: np.ndarray
    truth: np.ndarray
    weight: np.ndarray


def fitted(lists: list[Examples], leniency: bool = True, freedom: float = 0.02) -> dict[str, float]:
    """With `leniency`, each list has an offset of its own, which is then dropped."""
    features, truth, weight = (np.concatenate(x) for x in list(zip(*lists, strict=True))[1:])
    offsets = np.repeat(np.eye(len(lists)) - 1 / len(lists), [len(x.truth) for x in lists], axis=0)
    model = LogisticRegression(C=freedom, max_iter=1000)
    model.fit(np.hstack([features, offsets]) if leniency else features, truth, weight)
    found = {BIAS: model.intercept_[0]} | dict(zip(lists[0].names, model.coef_[0], strict=False))
    return {name: round(float(value), 3) for name, value in found.items()}


def _examples(meanings: Iterable[tuple[dict, np.ndarray, np.ndarray]]) -> Examples:
    """Each meaning has squares: its features by name, gold's levels, and which pairs count."""
    parts = []
    for features, levels, counted in meanings:
        if len(levels) > 1:
            above = triangle(len(levels))
            cost = cost_in_the_sets(*above, levels[above]) * counted[above]
            rows = np.stack([own[above] for own in features.values()], axis=1, dtype=np.float32)
            parts.append((rows[cost > 0], levels[above][cost > 0] == CERTAIN, cost[cost > 0]))
    return Examples(list(features), *map(np.concatenate, zip(*parts, strict=True)))


def of_morphemes(parameters, listed) -> Examples:
    words = listed.segmented
    morphemes = Morphemes.of(words, np.zeros(len(words.languages), np.int64))
    verdict = verdict_on(parameters, words, None, map)
    gold = morphemes.judgements(words, listed.judgements)
    found = _examples(
        (dict(meaning.of_morphemes()), gold.levels(own), meaning.word[:, None] != meaning.word)
        for meaning, _, own in compare_parts(
            parameters, Divided(words, morphemes, None), verdict, map
        )
    )
    return found._replace(weight=found.weight * OF_MORPHEMES / found.weight.sum())


def _suspected(scorer, words) -> tuple[Tokens, Expectation, Indices]:
    bound, sets = scorer.bind(words, None, map), np.zeros(len(words), np.int64)
    for own in words.by_meaning:
        sets[own] = own[0] * len(words) + partition_exact(bound.within(own), THRESHOLD).labels
    table = bound.table()
    tokens = Tokens.of(words, table.symbols, table.scores, table.encoded)
    return tokens, Expectation.of(tokens, np.ones(len(tokens))), sets[tokens.position]


def of_loans(weights: dict, sources: dict[str, Lexicon]) -> None:
    """The sounds go by the loans that lists mark, and the rest by planted ones."""
    random, scorer = np.random.default_rng(0), build(ScorerOptions(), None)
    by_sounds, trials = [], []
    for name, source in sources.items():
        listed, marked = part(name, source).segmented, source.words.loan
        if marked.any():
            tokens, native, _ = _suspected(scorer, listed)
            odd, truth = {"oddness": oddness(tokens, native)}, marked[tokens.position]
            by_sounds.append(Examples(list(odd), _rows(odd), truth, np.ones(len(truth))))
        for _ in range(DRAWS):
            words, origin = with_loans(listed, random)
            tokens, native, sets = _suspected(scorer, words)
            (own,) = suspects(tokens, native, sets, np.zeros(len(words), np.int64))
            word, other = tokens.position[own.word], tokens.position[own.source]
            trials.append((tokens, own, origin[word] == other, (origin[word] < 0) & ~marked[word]))
    weights["loans by sounds"] = fitted(by_sounds, leniency=False)
    weights["loans at first sight"] = _of_suspects(
        [(x.features, x.word, *y) for _, x, *y in trials]
    )
    _save(weights)
    later = [(x.features | contact(tokens, x), x.word, *y) for tokens, x, *y in trials]
    weights["loans"] = _of_suspects(later)


def _of_suspects(trials: list) -> dict[str, float]:
    """A planted word stands with its source, and any other word with its likeliest one."""
    weights: dict[str, float] = {}
    for _ in range(4):
        lists = []
        for features, word, planted, native in trials:
            logits = sum(weights.get(x, x == "likeness") * own for x, own in features.items())
            chosen, rows = best_of_each(word, logits + 0.0), _rows(features)
            chosen = chosen[native[chosen]]
            chosen = chosen[np.argsort(-logits[chosen], kind="stable")][
                int(UNMARKED * len(chosen)) :
            ]
            chosen = np.append(chosen, np.flatnonzero(planted))
            lists.append(
                Examples(list(features), rows[chosen], planted[chosen], np.ones(len(chosen)))
            )
        weights = fitted(lists, leniency=False, freedom=1.0)
    return weights


def _rows(features: dict[str, np.ndarray]) -> np.ndarray:
    return np.stack(list(features.values()), axis=1, dtype=np.float32)


def _save(weights: dict) -> None:
    heading = "# Logistic weights, as `python -m benchmarks.weights` fits them.\n\n"
    PATH.write_text(heading + tomli_w.dumps(weights), encoding="utf-8")
    shipped.cache_clear()


def main() -> None:
    sources = training_lists(DATA)
    unseen = trained([part(name, sources[name]) for name in sources if name not in LEFT_OUT])
    lists = [of_morphemes(unseen.parameters, part(x, lexicon_in(DATA / x))) for x in WITH_MORPHEMES]
    weights = {"morphemes": fitted(lists)}
    of_loans(weights, sources)
    _save(weights)


if __name__ == "__main__":
    main()
