"""A run's sets, mended where they go against answers that the user has given since."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from lexidb.db.engine import Connection
from lexidb.db.results import RunWord, stored_pairs
from lexidb.db.revisions import Revision
from lexidb.db.runs import find_run
from lexidb.db.statements import load_statements
from lexidb.evaluate.confidence import likeness
from lexidb.lexicon.answers import answers_in
from lexidb.lexicon.arrays import CERTAIN, UNKNOWN
from lexidb.partition.constraints import consistent
from lexidb.partition.linkage import AT_EVEN_ODDS, Linkage
from lexidb.partition.result import members

_TOGETHER, _UNSTORED = 0.55, 0.05
"""The least likeness of two words that the run has in one set; that of two without a score."""


def regrouped(
    connection: Connection, head: Revision, run: int, rows: Mapping[int, RunWord]
) -> dict[int, tuple[int, str]]:
    """For each word of a set that has to change, its new set: a negative ID, and a label.

    A set that mostly stays keeps its label. Any other has none.
    """
    ids, sets = np.array(list(rows), np.int64), np.array([x.set_id for x in rows.values()])
    answers = answers_in(load_statements(connection, head))
    a, b, said = answers[answers.level != UNKNOWN].among(ids).columns()
    is_broken = (sets[a] == sets[b]) != (said == CERTAIN)
    if not is_broken.any():
        return {}
    changing = np.isin(sets, sets[[a[is_broken], b[is_broken]]])
    ids, sets = ids[changing], sets[changing]
    first, second, stored = stored_pairs(connection, run, ids.tolist())
    alike, levels = np.full((len(ids),) * 2, _UNSTORED), np.zeros((len(ids),) * 2, np.int8)
    a, b = ids.searchsorted([first, second])
    alike[a, b] = alike[b, a] = likeness(stored, find_run(connection, run).settings.threshold)
    a, b, said = answers.among(ids).columns()
    levels[a, b] = levels[b, a] = said
    # Only an answer parts the words of one set, and only an answer joins two sets.
    alike = np.where(sets[:, None] == sets, np.maximum(alike, _TOGETHER), alike * _UNSTORED)
    labels = Linkage.of(alike, AT_EVEN_ODDS, consistent(levels)).labels
    found, taken = dict[int, tuple[int, str]](), set[str]()
    for own in sorted(members(labels), key=lambda own: -len(own)):
        words = ids[own].tolist()
        label = Counter(rows[key].label or "" for key in words).most_common(1)[0][0]
        found |= dict.fromkeys(words, (-words[0], "" if label in taken else label))
        taken.add(label)
    return found
