"""What the benchmarks of the adaptive scorer share: its training lists, and a measured run."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

import lexidb
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.scoreboard import Scoreboard
from lexidb.lexicon.arrays import Corpus, Judgements, corpus
from lexidb.lexicon.records import WordList
from lexidb.partition.exact import partition_exact
from lexidb.readers import read
from lexidb.scorers import adaptive
from lexidb.scorers.protocol import Scorer, ScorerOptions

DYEN = "dyen/iedata-with-intro.txt"
LEFT_OUT = ("bai", "chinese", "northperu", "turkic")
"""A detector that is trained without these has seen no list that morphemes are judged on."""
Gold = dict[str, tuple[str, str]]
"""The meaning and label of each judged word, by its ID."""


def bcubed_f(gold: Gold, found: Mapping[str, object]) -> float:
    """Every judged word counts once. Sets are taken within a meaning, and -7 is not 7."""
    ours = {key: (meaning, found.get(key, ("alone", key))) for key, (meaning, _) in gold.items()}
    proposed, true = Counter(ours.values()), Counter(gold.values())
    both = Counter((ours[key], gold[key]) for key in gold)
    precision = fmean(both[ours[key], gold[key]] / proposed[ours[key]] for key in gold)
    recall = fmean(both[ours[key], gold[key]] / true[gold[key]] for key in gold)
    return 2 * precision * recall / (precision + recall)


class Row(NamedTuple):
    key: str
    language: str
    meaning: str
    segments: tuple[str, ...]
    label: str | None


def rows_of(name: str, source: WordList) -> list[Row]:
    """Words and languages are named after the list. A word's label is its first set's."""
    listed = part(name, source)
    words, judgements, rows = listed.words, listed.judgements, []
    for i, segments in enumerate(words.segments):
        label = f"{name} {next(iter(judgements.sets(i)), (f'alone {i}',))[0]}"
        names = f"{name} {words.languages[words.language[i]]}", words.meanings[words.meaning[i]]
        rows.append(Row(f"{name}-{i}", *names, segments, label if judgements.judged[i] else None))
    return rows


def gold_of(rows: Iterable[Row]) -> Gold:
    return {row.key: (row.meaning, row.label) for row in rows if row.label}


def write_rows(path: Path, rows: Iterable[Row], labelled: bool = False) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.write("\t".join(["ID", "DOCULECT", "CONCEPT", "TOKENS", *["COGID"] * labelled]) + "\n")
        for row in rows:
            cells = [*row[:3], " ".join(row.segments), *[row.label or ""] * labelled]
            file.write("\t".join(cells) + "\n")
    return path


def found_sets(db: lexidb.Database, run_id: int) -> dict[str, int]:
    query = f"SELECT source_id, set_id FROM cognate_sets WHERE run_id = {run_id}"
    return {row["source_id"]: row["set_id"] for row in lexidb.sql(db, query)}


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
