"""Pooled B-cubed F of the adaptive scorer on families that it was not trained on.

python -m benchmarks.families DATA                 each training family left out in turn
python -m benchmarks.families DATA --alone LIST..  these lists, each left out while its kin stay in
python -m benchmarks.families DATA --test          the test lists, without those that overlap them
python -m benchmarks.families DATA --lexstat       LexStat-Infomap on the phonetic training lists
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.detection import (
    judgements_of_every,
    lexicon_in,
    measure,
    part,
    trained,
    training_lists,
)
from benchmarks.harness import peer
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.scoreboard import Scoreboard
from lexidb.lexicon.model import Lexicon
from lexidb.scorers.adaptive import THRESHOLD
from lexidb.scorers.protocol import Scorer

RELATED = (("bai", "chinese"), ("dyen", "indo-european"))
"""Lists of one family, which are left out together."""
OVERLAPPING = ("chinese", "dyen", "indo-european")
"""The training lists that share languages with test lists."""
THRESHOLDS = (0.3, THRESHOLD, 0.5)
KEEP_EVERY = 8
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)

Trial = tuple[str, Lexicon, Scorer]


def left_out_in_turn(data: Path, alone: Sequence[str]) -> Iterator[Trial]:
    lists = training_lists(data)
    families = (next((family for family in RELATED if name in family), (name,)) for name in lists)
    for family in [(name,) for name in alone] or dict.fromkeys(families):
        scorer = trained([part(name, lists[name]) for name in lists if name not in family])
        yield from ((name, lists[name], scorer) for name in family)


def tested(data: Path) -> Iterator[Trial]:
    lists = training_lists(data)
    scorer = trained([part(name, lists[name]) for name in lists if name not in OVERLAPPING])
    yield from ((path.stem, lexicon_in(path), scorer) for path in sorted((data / "test").iterdir()))


def figures(name: str, source: Lexicon, scorer: Scorer) -> list[float]:
    """F at each threshold; then on 7 meanings of 8, without and with the labels of the eighth."""
    listed = part(name, source)
    runs = measure(scorer, listed, THRESHOLDS)
    for known in (None, judgements_of_every(KEEP_EVERY, listed)):
        runs += measure(scorer, listed, [THRESHOLD], known, KEEP_EVERY)
    return [run["bcubed_f"] for run in runs]


def reliability(name: str, source: Lexicon, scorer: Scorer) -> np.ndarray:
    """In each band of probability, the share of judged pairs that are cognate."""
    listed = part(name, source)
    bound = scorer.bind(listed.segmented, None, map)
    counts = np.zeros((2, len(BANDS) - 1))
    for group in listed.segmented.by_meaning:
        answers = Answers.of(listed.judgements, group)
        scores = bound.within(group)[np.ix_(answers.rows, answers.rows)][answers.pairs]
        counts[0] += np.histogram(scores[answers.cognate[answers.pairs]], BANDS)[0]
        counts[1] += np.histogram(scores, BANDS)[0]
    return counts[0] / counts[1]


def lexstat(name: str, source: Lexicon) -> float:
    """LingPy gets the same segments, and its sets are measured by the same code."""
    listed = part(name, source)
    words, rows = listed.segmented, ["ID\tDOCULECT\tCONCEPT\tIPA\tTOKENS"]
    for i, segments in enumerate(words.segments):
        cells = (
            f"L{words.language[i]}",
            f"M{words.meaning[i]}",
            "".join(segments),
            " ".join(segments),
        )
        rows.append("\t".join((str(i + 1), *cells)))
    with TemporaryDirectory() as folder:
        (table := Path(folder) / "list.tsv").write_text("\n".join(rows), encoding="utf-8")
        found = peer("lexstat", table)[0]
    labels, board = np.array([found[str(i + 1)] for i in range(len(words))]), Scoreboard(words)
    for group in words.by_meaning:
        board.add_sets(Answers.of(listed.judgements, group), labels[group])
    return next(metric.value for metric in board.metrics() if metric.name == "bcubed_f")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder with train/, dyen/ and test/")
    parser.add_argument("--test", action="store_true")
    parser.add_argument("--alone", nargs="+", default=[])
    parser.add_argument("--lexstat", action="store_true")
    arguments = parser.parse_args()
    if arguments.lexstat:
        for name, source in training_lists(arguments.data).items():
            if source.notation == "phonetic":
                print(f"{name:16} {lexstat(name, source):8.3f}", flush=True)
        return
    print(f"{'':16}", *(f"{title:>8}" for title in (*THRESHOLDS, "no help", "helped")))
    data, rows, shares = arguments.data, [], []
    for trial in tested(data) if arguments.test else left_out_in_turn(data, arguments.alone):
        shares.append(reliability(*trial))
        rows.append(figures(*trial))
        print(f"{trial[0]:16}", *(f"{value:8.3f}" for value in rows[-1]), flush=True)
    print(f"{'mean':16}", *(f"{value:8.3f}" for value in np.mean(rows, axis=0)))
    print(f"Cognate in the bands {BANDS}, median list:", np.median(shares, axis=0).round(2))


if __name__ == "__main__":
    main()
