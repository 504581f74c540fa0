"""Why two words got their probability."""

from collections.abc import Iterable

import numpy as np

from lexidb.scorers.adaptive.batches import Batch
from lexidb.scorers.adaptive.encoding import LONGEST
from lexidb.scorers.adaptive.rounds import Lesson, Study
from lexidb.scorers.protocol import Column
from lexidb.words import Words

_STEPS = (
    "By their sounds alone, the words are cognate with probability {:.2f}.",
    "With this list's correspondences and the meaning's other words, that becomes {:.2f}.",
    "With the correspondences counted again from those probabilities, it is {:.2f}.",
)


def steps(probabilities: Iterable[float]) -> list[str]:
    return [
        "A column's score is the log-odds that its sounds correspond in these two languages.",
        *map(str.format, _STEPS, probabilities),
    ]


def explained_columns(study: Study, lesson: Lesson, words: Words, a: int, b: int) -> list[Column]:
    """The alignment that the rounds saw. Sounds too far into a word to count end it, unscored."""
    pair = study.words.rank[[a, b]]
    progress = study.begin(Batch.of([np.sort(pair)]))
    _, odds, _, _ = lesson.correspondences.judge(progress.batch, progress.columns, progress.cells)
    sides = [progress.columns.upper, progress.columns.lower]
    gap = len(study.words.symbol) - 1
    top, bottom = (
        [None if token == gap else int(token - study.words.start[word]) for token in side]
        for word, side in zip(pair, sides if pair[0] <= pair[1] else sides[::-1], strict=True)
    )
    columns = list(map(Column, top, bottom, np.log(odds).tolist()))[::-1]
    columns += [Column(i, None, 0.0) for i in range(LONGEST, len(words.sounds[a]))]
    return columns + [Column(None, j, 0.0) for j in range(LONGEST, len(words.sounds[b]))]
