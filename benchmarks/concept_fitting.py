"""Fits seeds/concepts.json.gz: python -m benchmarks.concept_fitting

Each concept gets a vector, such that two have a high product if many families express both by one
word (CLICS), or if words have often shifted from one to the other (DatSemShift).
"""

import gzip
import json

import numpy as np
import pandas as pd

from benchmarks.harness import DATA
from lexidb.history.etyma.concepts import PATH, STEPS_A_UNIT

DIMENSIONS, STEPS, RATE, DECAY = 48, 400, 0.04, 0.02
HALF_SURE = 4
"""Two concepts that so many families or shifts join have a nearness of a half."""


def main() -> None:
    ends = ["CONCEPTICON_ID_A", "CONCEPTICON_ID_B"]
    tables = (("clics4", "FAMILIES"), ("datsemshift", "REALIZATIONS"))
    links = [
        pd.read_csv(DATA / f"meanings/{name}.csv")[[*ends, count]].dropna()
        for name, count in tables
    ]
    a, b, count = np.vstack([own.to_numpy(np.int64) for own in links]).T
    concepts, numbers = np.unique([a, b], return_inverse=True)
    seen = np.zeros((len(concepts),) * 2, np.float32)
    np.add.at(seen, tuple(numbers.reshape(2, -1)), count)
    seen += seen.T
    target, weight = seen**1.5 / (seen**1.5 + HALF_SURE**1.5), 1 + 2 * np.sqrt(seen)
    np.fill_diagonal(weight, 0)
    vectors = (
        np.random.default_rng(0).normal(0, 0.1, (len(concepts), DIMENSIONS)).astype(np.float32)
    )
    mean, square, bias = np.zeros_like(vectors), np.zeros_like(vectors), np.float32(-7)
    for step in range(1, STEPS + 1):
        found = 1 / (1 + np.exp(-np.clip(vectors @ vectors.T + bias, -20, 20)))
        slope = (weight * (found - target)) @ vectors + DECAY * vectors
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        unbiased = (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        vectors -= RATE * (1 - step / STEPS) * unbiased * mean / (np.sqrt(square) + 1e-8)
    rounded = np.round(vectors * STEPS_A_UNIT).astype(int).tolist()
    model = {"bias": float(bias), "vectors": dict(zip(map(str, concepts), rounded, strict=True))}
    PATH.write_bytes(gzip.compress(json.dumps(model, separators=(",", ":")).encode(), mtime=0))
    r = np.corrcoef(found[weight > 0], target[weight > 0])[0, 1]
    print(f"{len(concepts)} concepts; r = {r:.2f}")


if __name__ == "__main__":
    main()
