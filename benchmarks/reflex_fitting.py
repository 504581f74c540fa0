"""Fit seeds/reflexes.json again: `python -m benchmarks.reflex_fitting`.

Each language of some training lists is predicted from the others, and the networks learn which of
a column's candidates is right.
"""

import json
from collections.abc import Iterator

import numpy as np

from benchmarks.detection import lexicon_in
from benchmarks.harness import DATA
from lexidb.align.sets import SetAligner
from lexidb.history.predictions import reflexes
from lexidb.history.predictions.evidence import by_the_others, in_hindsight
from lexidb.history.predictions.reflexes import rated, rows_of
from lexidb.history.predictions.target import Target
from lexidb.history.predictions.witnesses import CANDIDATES, Witnesses
from lexidb.history.sites import AlignedCells
from lexidb.lexicon.arrays import Floats
from lexidb.numeric.network import Network
from lexidb.scorers.adaptive.training.adam import Adam
from lexidb.sounds.morphemes import Morphemes

OF_WORDS = (
    *("ainu", "andean", "arawakan", "austronesian.tsv", "chinese.tsv", "hmongmien.tsv"),
    *("indo-european.tsv", "mixezoquean.tsv", "northperu.tsv", "ob-ugrian.tsv", "tupi", "turkic"),
)
OF_MORPHEMES = ("partial/train/rgyalrongic.tsv", "partial/train/tibetic.tsv", "cldf/mixtecan")
"""Bai, Burmish, Japanese and Semitic are left out, since they are measured on."""
COLUMNS_A_LIST, HIDDEN, EPOCHS, BATCH = 12_000, (32, 16), 6, 256


def tasks(path: str, random: np.random.Generator) -> Iterator[Witnesses]:
    """Some columns of a language among a few others, draw after draw."""
    source = lexicon_in(DATA / path)
    listed = source
    words, gold = listed.segmented, listed.judgements
    if path in OF_MORPHEMES:
        morphemes = Morphemes.of(words, np.zeros(len(words.languages), np.int64))
        words, gold = morphemes.parts, morphemes.judgements(words, gold)
    first = np.array([(*gold.sets(word), (-1,))[0][0] for word in range(len(words))])
    sets, aligner, drawn = first * len(words.meanings) + words.meaning, SetAligner.of(words), 0
    while drawn < COLUMNS_A_LIST:
        count = len(words.languages)
        languages = random.permutation(count)[: random.choice([4, 6, 9, 12, 20])]
        chosen = np.flatnonzero(np.isin(words.language, languages) & (first >= 0))
        columns = aligner.align(chosen, sets[chosen])
        cells = AlignedCells.of(
            words, chosen, sets[chosen], columns, np.zeros(len(words), np.bool_)
        )
        for language in random.permutation(np.unique(cells.language))[:4]:
            target = Target(cells, language)
            known = np.unique(target.sets[target.outcome >= 0])
            if len(known) >= 30:
                asked = np.flatnonzero(np.isin(target.sets, random.permutation(known)[:150]))
                drawn += len(asked)
                yield Witnesses(target, asked)


def fit(rows: Floats, right: np.ndarray, random: np.random.Generator) -> Network:
    rows, right = rows[right.any(axis=1)], right[right.any(axis=1)]
    mean, scale = rows.mean(axis=(0, 1), dtype=float), 1 / (rows[::20].std(axis=(0, 1)) + 0.05)
    mean = mean.astype(np.float32)
    network, steps = Network.random([len(mean), *HIDDEN], random), EPOCHS * len(rows) // BATCH
    adam = Adam(network.arrays, [0.05] * 3 + [0.0] * 3, 0.005, steps)
    for _ in range(steps):
        chosen = random.integers(len(rows), size=BATCH)
        layers = network.layers(((rows[chosen] - mean) * scale).reshape(-1, len(mean)))
        odds = np.exp(np.clip(layers[-1].reshape(BATCH, -1), -40, 40))
        slope = (odds / odds.sum(axis=1)[:, None] - right[chosen]) / BATCH
        adam.step(network.gradients(layers, slope.ravel().astype(np.float32))[0])
    return network.preceded_by(scale, -mean * scale)


def train(
    witnesses: list[Witnesses], random: np.random.Generator
) -> tuple[list[Network], list[str]]:
    witnesses = [own for own in witnesses if own.candidates.shape[1] == CANDIDATES]
    right = np.concatenate([x.candidates == x.target.outcome[x.asked, None] for x in witnesses])
    features = [by_the_others(own) for own in witnesses]
    rows = list(map(rows_of, features, witnesses))
    first = fit(np.concatenate(rows), right, random)
    for own, known, earlier in zip(witnesses, features, rows, strict=True):
        known |= in_hindsight(own, rated(first, earlier))
    second = fit(np.concatenate(list(map(rows_of, features, witnesses))), right, random)
    return [first, second], list(features[0])


def main() -> None:
    random, paths = np.random.default_rng(0), [*(f"train/{x}" for x in OF_WORDS), *OF_MORPHEMES]
    networks, names = train([own for path in paths for own in tasks(path, random)], random)
    stored = {"features": names, "networks": [network.as_data() for network in networks]}
    reflexes.PATH.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
