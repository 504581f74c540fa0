"""What the benchmarks of the adaptive scorer share: its training lists, and a measured run."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import lexidb
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.scoreboard import Scoreboard
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.model import Lexicon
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


def rows_of(name: str, source: Lexicon) -> list[Row]:
    """Words and languages are named after the list. A word's label is its first set's."""
    listed = part(name, source)
    words, judgements, rows = listed.segmented, listed.judgements, []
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


def lexicon_in(path: str | Path) -> Lexicon:
    return read(path).lexicon


def training_lists(data: Path) -> dict[str, Lexicon]:
    lists = {path.stem: lexicon_in(path) for path in sorted((data / "train").iterdir())}
    return lists | {"dyen": lexicon_in(data / DYEN)}


def part(name: str, source: Lexicon, wanted: Callable[[str], bool] = bool) -> Lexicon:
    """The words of the wanted languages, in the list's own notation."""
    kept = source.is_of(list(filter(wanted, source.languages.name)))
    return replace(source.subset(kept), name=name).in_order_of_words()


def trained(lexicons: Sequence[Lexicon]) -> Scorer:
    return adaptive.build(ScorerOptions(), adaptive.train(lexicons, map))


def measure(
    scorer: Scorer,
    listed: Lexicon,
    thresholds: Sequence[float],
    known: Judgements | None = None,
    skip_every: int | None = None,
) -> list[dict[str, float]]:
    """The metrics at each threshold, perhaps without every so-manyth meaning."""
    bound = scorer.bind(listed.segmented, known, map)
    boards = [Scoreboard(listed.segmented) for _ in thresholds]
    for meaning, group in enumerate(listed.segmented.by_meaning):
        if skip_every and meaning % skip_every == 0:
            continue
        scores, answers = bound.within(group), Answers.of(listed.judgements, group)
        for board, threshold in zip(boards, thresholds, strict=True):
            board.add_scores(answers, scores)
            board.add_sets(answers, partition_exact(scores, threshold).labels)
    return [{m.name: m.value for m in board.metrics() if m.language_a is None} for board in boards]


def judgements_of_every(step: int, listed: Lexicon) -> Judgements:
    """The judgements of the first meaning, and of every `step`th after it."""
    return listed.judged_only(listed.segmented.meaning % step == 0).judgements
