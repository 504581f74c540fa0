"""What the benchmarks of the adaptive scorer share: its training lists, and a measured run."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from lexidb.evaluate.answers import Answers
from lexidb.evaluate.scoreboard import Scoreboard
from lexidb.partition.exact import partition_exact
from lexidb.readers import read
from lexidb.records import WordList
from lexidb.scorers import adaptive
from lexidb.scorers.protocol import Scorer, ScorerOptions
from lexidb.words import Corpus, Judgements, corpus

DYEN = "dyen/iedata-with-intro.txt"


def training_lists(data: Path) -> dict[str, WordList]:
    lists = {path.stem: read(path) for path in sorted((data / "train").iterdir())}
    return lists | {"dyen": read(data / DYEN)}


def part(name: str, source: WordList, wanted: Callable[[str], bool] = bool) -> Corpus:
    """The words of the wanted languages, in the list's own notation."""
    positions = [i for i, word in enumerate(source.words) if wanted(word.language)]
    return corpus(name, source, source.notation, positions)


def trained(corpora: Sequence[Corpus]) -> Scorer:
    return adaptive.build(ScorerOptions(), adaptive.train(corpora, map))


def measure(
    scorer: Scorer,
    listed: Corpus,
    thresholds: Sequence[float],
    known: Judgements | None = None,
    skip_every: int | None = None,
) -> list[dict[str, float]]:
    """The metrics at each threshold, perhaps without every so-manyth meaning."""
    bound = scorer.bind(listed.words, known, map)
    boards = [Scoreboard(listed.words) for _ in thresholds]
    for meaning, group in enumerate(listed.words.by_meaning):
        if skip_every and meaning % skip_every == 0:
            continue
        scores, answers = bound.within(group), Answers.of(listed, group)
        for board, threshold in zip(boards, thresholds, strict=True):
            board.add_scores(answers, scores)
            board.add_sets(answers, partition_exact(scores, threshold).labels)
    return [{m.name: m.value for m in board.metrics() if m.language_a is None} for board in boards]


def judgements_of_every(step: int, source: WordList, listed: Corpus) -> Judgements:
    """The judgements of the first meaning, and of every `step`th after it."""
    kept = np.array(listed.positions)[listed.words.meaning % step == 0]
    return Judgements(source.gold.only(kept.tolist()), listed.positions)
