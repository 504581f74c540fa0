"""The alignments that the user has made, which a job keeps and learns from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexidb.align.sets import SetAligner
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import NOWHERE
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.names import listed
from lexidb.sounds.aligned import AlignedRow, users_row
from lexidb.sounds.morphemes import Morphemes


class UsersRows:
    """Those of the judged words."""

    def __init__(self, selection: Selection, known: Judgements | None) -> None:
        self._selection, self._words = selection, selection.words
        self._rows: dict[int, AlignedRow] = {}
        self._sets = np.zeros(len(self._words), np.int64)
        for word in np.flatnonzero(known.judged).tolist() if known else ():
            if known and (text := users_row(selection.lexicon.words.extra[word])).strip():
                self._rows[word] = AlignedRow.parse(text)
                self._sets[word] = next((own for own, _ in known.sets(word)), NOWHERE)
        self._whole = self._of_whole_words(known) if known else {}

    def _of_whole_words(self, known: Judgements) -> dict[int, AlignedRow]:
        """Without the rows of compounds that go morpheme by morpheme, as uneven widths show."""
        rows = {word: row for word, row in self._rows.items() if self._sets[word] != NOWHERE}
        widths = Counter(own for own, _ in {(self._sets[x], len(rows[x].cells)) for x in rows})
        compounds = [word for word, row in rows.items() if row.morphemes()[1:]]
        uneven = {word for word in compounds if widths[self._sets[word]] > 1}
        in_parts = {word for word in compounds if known.parts(word)[1:]}
        if not uneven & in_parts:
            in_parts = {word for word in in_parts if known.sets(word)[1:]}
        by_morphemes = uneven | in_parts
        return {word: row for word, row in rows.items() if word not in by_morphemes}

    def given_to(self, aligner: SetAligner) -> SetAligner:
        bracketed = aligner.with_brackets(self._rows, self._words)
        return bracketed.with_rows(self._whole, self._words, self._sets)

    def of_morphemes(
        self, like: SetAligner, morphemes: Morphemes, known: Judgements | None
    ) -> SetAligner:
        """An aligner of the morphemes, which knows what `like` has learned of their sounds."""
        aligner = replace(SetAligner.of(morphemes.parts), learned=like.learned)
        rows: dict[int, AlignedRow] = {}
        sets = -1 - np.arange(len(morphemes))
        for word, row in self._rows.items():
            if len(pieces := row.morphemes()) == morphemes.count[word]:
                rows |= enumerate(pieces, int(morphemes.start[word]))
        for part in rows:
            if known and (own := known.sets(part)):
                sets[part] = own[0][0]
        sets = np.unique(sets, return_inverse=True)[1]
        return replace(aligner.with_rows(rows, morphemes.parts, sets), bracketed=like.bracketed)

    def notes(self, aligner: SetAligner) -> Iterator[tuple[str, str]]:
        """The kind and text of a note on the rows that `given_to` could not keep."""
        stale = [x for x, row in self._rows.items() if not row.places(self._words.sounds[x])]
        for words, fault in (
            (np.array(stale, np.int64), "have other sounds than their words"),
            (aligner.overruled(self._sets), "are not as wide as most rows of their set"),
        ):
            if len(words):
                titles = list(map(self._selection.title, words.tolist()))
                yield (
                    "alignments",
                    f"{len(words):,} of your aligned rows {fault}, so those words were aligned "
                    f"anew: {listed(titles)}.",
                )
