"""All pairs of Dyen's words: lexidb's scorers beside pyopal and rapidfuzz, and on two threads."""

import time
from collections.abc import Callable
from functools import partial
from itertools import product
from string import ascii_uppercase

import numpy as np
import pyopal
from rapidfuzz import process
from rapidfuzz.distance import LCSseq
from scoring_matrices import ScoringMatrix

from benchmarks.detection import lexicon_in
from benchmarks.harness import DATA, report
from lexidb.align.aligners import Global, Local
from lexidb.align.encoding import encode
from lexidb.jobs.selection import choose_words
from lexidb.jobs.training import PAPER_LANGUAGES, PRESETS
from lexidb.lexicon.arrays import Words
from lexidb.partition.candidates import BLOCK
from lexidb.scorers import build_scorer, pam
from lexidb.scorers.protocol import BoundScorer, ScorerOptions
from lexidb.system.parallel import threads


def main() -> None:
    dyen = lexicon_in(DATA / "dyen/iedata-with-intro.txt")
    words = choose_words(dyen, None, "spelling").segmented
    training = choose_words(dyen, PAPER_LANGUAGES, "spelling")
    model = pam.train([training], map, **PRESETS["day6"])
    texts = ["".join(sounds).upper() for sounds in words.sounds]
    rows = []
    for name in ("global", "local", "lcsr"):
        if name == "lcsr":
            scorer = build_scorer("lcsr", ScorerOptions())
        else:
            scorer = build_scorer("pam", ScorerOptions(align=name, measure="raw"), model)
        bound = scorer.bind(words, None, map)
        peer = _rapidfuzz(bound, texts) if name == "lcsr" else _pyopal(bound, words, texts, name)
        one, two = (
            min(_seconds(partial(_all_pairs, bound, len(words), n)) for _ in range(5))
            for n in (1, 2)
        )
        theirs, millions = (
            min(_seconds(peer) for _ in range(3 if name == "lcsr" else 1)),
            len(words) ** 2 / 1e6,
        )
        peer_name = "rapidfuzz" if name == "lcsr" else "pyopal"
        rows.append(
            (name, round(millions / one), peer_name, millions / theirs, theirs / one, one / two)
        )
    columns = ("scorer", "M pairs/s", "peer", "its M pairs/s", "ratio", "two threads / one")
    report(f"All {len(words) ** 2:,} pairs of Dyen's words, on one core", columns, rows)


def _seconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _all_pairs(scorer: BoundScorer, size: int, jobs: int) -> None:
    """Every score as a float in its place, in the blocks that induction asks for."""
    every = np.arange(size)
    blocks = product(np.split(every, range(BLOCK, size, BLOCK)), repeat=2)
    with threads(jobs) as pool:
        assert sum(pool(lambda block: scorer.between(*block).size, blocks)) == size**2


def _rapidfuzz(ours: BoundScorer, texts: list[str]) -> Callable[[], None]:
    def block(start: int) -> np.ndarray:
        queries = texts[start : start + BLOCK]
        return process.cdist(queries, texts, scorer=LCSseq.normalized_similarity, workers=1)

    assert np.allclose(block(0), ours.between(np.arange(BLOCK), np.arange(len(texts))), atol=1e-6)

    def work() -> None:
        for start in range(0, len(texts), BLOCK):
            block(start)

    return work


def _pyopal(ours: BoundScorer, words: Words, texts: list[str], align: str) -> Callable[[], None]:
    """pyopal gets the same matrix rounded to whole numbers, which lets it work in 8 bits."""
    scores = np.rint(ours.table().scores).astype(np.int64)
    matrix = ScoringMatrix(scores[:-1, :-1].tolist(), ascii_uppercase)
    aligner = pyopal.Aligner(matrix, gap_open=1, gap_extend=1)
    database = pyopal.Database(texts, alphabet=aligner.alphabet)
    search = partial(
        aligner.align, database=database, algorithm="nw" if align == "global" else "sw"
    )
    same = (Global if align == "global" else Local)(
        encode(words.sounds), scores[:-1, :-1], scores[-1, :-1]
    )
    for query in range(0, len(texts), 2000):
        expected = same.scores(np.array([query]), np.arange(len(texts)))[0].tolist()
        assert [hit.score for hit in search(texts[query])] == expected

    def work() -> None:
        for text in texts:
            search(text)

    return work
