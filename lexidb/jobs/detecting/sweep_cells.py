"""The metrics of a sweep's cells. Cells that differ in measure or threshold share one scoring."""

import numpy as np

from lexidb.align.measures import MEANS, normalise
from lexidb.db.runs import Setting
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.scoreboard import Metric, Scoreboard
from lexidb.jobs.detecting.meaning_task import partition_by
from lexidb.lexicon.model import Lexicon
from lexidb.scorers.protocol import Scorer, ScorerOptions
from lexidb.system.parallel import Pool


def shared_options(setting: Setting) -> tuple[str, int | None, ScorerOptions]:
    """The scorer, model and options whose scores a cell's own follow from."""
    measure = "raw" if setting.measure in MEANS else setting.measure
    return setting.scorer, setting.model_id, ScorerOptions(setting.power, setting.align, measure)


class Scored:
    """The square matrices of all the meanings, end to end in one array."""

    def __init__(self, lexicon: Lexicon, scorer: Scorer, pool: Pool) -> None:
        self._words = words = lexicon.segmented
        matrices = list(pool(scorer.bind(words, None, pool).within, words.by_meaning))
        self._raw = np.concatenate([matrix.ravel() for matrix in matrices])
        self._ends = np.cumsum([matrix.size for matrix in matrices])
        self._own = np.zeros(len(words))
        self._own[np.concatenate(words.by_meaning)] = np.concatenate([*map(np.diag, matrices)])
        self._lengths = np.array([len(sounds) for sounds in words.sounds], dtype=np.float64)
        self._rows = np.concatenate([np.repeat(w, len(w)) for w in words.by_meaning])
        self._columns = np.concatenate([np.tile(w, len(w)) for w in words.by_meaning])
        self._answers = [Answers.of(lexicon.judgements, group) for group in words.by_meaning]
        places, cognate = [], []
        for answers, matrix, end in zip(self._answers, matrices, self._ends, strict=True):
            a, b = answers.pairs
            places.append(end - matrix.size + answers.rows[a] * len(matrix) + answers.rows[b])
            cognate.append(answers.cognate[a, b])
        self._places, self._cognate = np.concatenate(places), np.concatenate(cognate)

    def metrics(self, setting: Setting) -> list[Metric]:
        scores, rows, columns = self._raw, self._rows, self._columns
        if setting.measure in MEANS:
            terms = (self._own[rows], self._own[columns], *self._lengths[[rows, columns]])
            scores = normalise(setting.measure, scores, *terms)
        scoreboard = Scoreboard(self._words)
        a, b, judged = rows[self._places], columns[self._places], scores[self._places]
        scoreboard.add_ranked(a, b, judged, self._cognate)
        if setting.threshold is None or setting.method is None:
            return scoreboard.metrics()
        if setting.method == "none":
            scoreboard.add_links(a, b, judged > setting.threshold, self._cognate)
            return scoreboard.metrics()
        blocks = np.split(scores, self._ends[:-1])
        for answers, words, block in zip(
            self._answers, self._words.by_meaning, blocks, strict=True
        ):
            matrix = block.reshape(len(words), -1)
            scoreboard.add_sets(
                answers, partition_by(setting.method, matrix, setting.threshold).labels
            )
        return scoreboard.metrics()
