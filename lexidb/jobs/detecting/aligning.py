"""The alignments that the user has made, which a job keeps and learns from."""

import numpy as np

from lexidb.align.sets import SetAligner, given_columns
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Judgements
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import ALIGNMENTS, BOUNDARIES


def with_users_rows(
    aligner: SetAligner, selection: Selection, known: Judgements | None
) -> SetAligner:
    """Those of the judged words. A compound that is judged by morphemes is aligned by those."""
    if known is None:
        return aligner
    words, given, sets = selection.corpus.words, {}, np.zeros(len(known.judged), np.int64)
    cells = [selection.word(word).extra for word in range(len(words))]
    for header in sorted(x for x in set().union(*cells) if header_key(x) in ALIGNMENTS):
        for word in np.flatnonzero(known.judged).tolist():
            row, own = cells[word].get(header, ""), [number for number, _ in known.sets(word)]
            by_parts = known.parts(word)[1:] and own[1:] and not BOUNDARIES.isdisjoint(row.split())
            if row and own and not by_parts and (columns := given_columns(row, words.sounds[word])):
                given[word], sets[word] = columns, own[0]
    return aligner.keeping(given, sets)
