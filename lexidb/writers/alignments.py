"""A run's alignments and their patterns, as EDICTOR reads them.

For whole words it takes a cell as one row. For partial cognates it cuts the cell at each ` + `,
and takes each piece as a row of that morpheme's set. Either way, columns in round brackets have
no entry among the patterns.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from lexidb.lexicon.records import BOUNDARIES, Segments
from lexidb.lexicon.trained import GAP
from lexidb.sounds.aligned import AlignedRow, users_row
from lexidb.writers.publication import Publication

ALIGNMENT_HEADERS = ("ALIGNMENT", "WORD_ALIGNMENT", "MORPHEME_ALIGNMENT")
MANY_COMPOUNDS = 0.25
"""A list with no judgements is one of partial cognates if this share of its words is divided."""


class Alignments:
    """The lists have an item for each word."""

    def __init__(self, publication: Publication) -> None:
        self._publication, self._evidence = publication, publication.evidence
        self._size = len(publication.lexicon)

    @cached_property
    def words(self) -> list[AlignedRow]:
        """Each word's row in its set, which without gaps and brackets is the word's tokens."""
        found, evidence = [AlignedRow(())] * self._size, self._evidence
        for rows in self._sets if evidence else ():
            assert evidence
            own = [evidence.alignments[row] for row in rows]
            widened = with_boundaries(own, [evidence.segments[row] for row in rows])
            for row, aligned in zip(rows, widened, strict=True):
                found[row] = aligned
        return found

    def word_patterns(self) -> list[str]:
        """For each column, its pattern, or 0; or + where it has boundaries."""
        cells, evidence = [""] * self._size, self._evidence
        for rows in self._sets if self._publication.has_patterns else ():
            assert evidence
            found, position, aside = [], 0, self.words[rows[0]].aside
            for at, column in enumerate(
                zip(*(self.words[row].cells for row in rows), strict=False)
            ):
                position += (is_sound := BOUNDARIES.isdisjoint(column))
                if at not in aside:
                    found.append(
                        str(evidence.patterns[rows[0]].get(position, 0)) if is_sound else "+"
                    )
            for row in rows:
                cells[row] = " ".join(found)
        return cells

    @cached_property
    def morphemes(self) -> list[list[AlignedRow]]:
        """Each morpheme's row in its own set. Empty if these are just the rows of the words."""
        if not ((evidence := self._evidence) and self._aligns_morphemes):
            return []
        parse = cache(AlignedRow.parse)
        return [
            [parse(text) if text else whole for text in own]
            for own, whole in zip(evidence.morpheme_rows, evidence.alignments, strict=True)
        ]

    def morpheme_patterns(self) -> list[list[str]]:
        """A column has the pattern that most of its sounds have in the rows of their words."""
        evidence, rows = self._evidence, self.morphemes
        found = [[""] * len(own) for own in rows]
        if not (evidence and rows and self._publication.has_patterns):
            return found
        sets = self._publication.morpheme_sets
        columns = sets.member_sets, sets.member_words, sets.members.morpheme - 1
        members = list(zip(*(column.tolist() for column in columns), strict=True))
        number, votes = {(word, at): key for key, word, at in members}, list[tuple[int, int, int]]()
        for word, (own, patterns) in enumerate(zip(rows, evidence.patterns, strict=True)):
            cells = evidence.alignments[word].cells if patterns else ()
            sites = iter([patterns.get(at) for at, x in enumerate(cells, 1) if x != GAP])
            votes += [
                (number[word, place], column, pattern)
                for place, row in enumerate(own if patterns else ())
                for column, cell in enumerate(row.cells)
                if cell != GAP and (pattern := next(sites))
            ]
        ranked = sorted(Counter(votes).items(), key=lambda item: (item[1], -item[0][2]))
        chosen, texts = {(key, at): str(own) for (key, at, own), _ in ranked}, dict[int, str]()
        for key, word, place in members:
            if key not in texts:
                cells, aside = rows[word][place]
                shown = (at for at in range(len(cells)) if at not in aside)
                texts[key] = " ".join([chosen.get((key, at), "0") for at in shown])
            found[word][place] = texts[key]
        return found

    @cached_property
    def is_partial(self) -> bool:
        """Whether the user will work with the sets of morphemes rather than those of words."""
        if not (self._evidence and (gold := self._publication.gold) and self._aligns_morphemes):
            return False
        if gold.members.morpheme.any():
            return True
        if len(gold.sets) or any(map(users_row, gold.words.extra)):
            return False
        divided = sum(len(own) > 1 for own in self._evidence.morpheme_rows)
        return divided >= MANY_COMPOUNDS * self._size

    def columns(self) -> dict[str, list[str]]:
        """For a table of words. The alignments that EDICTOR does not read come last."""
        words = list(map(str, self.words))
        morphemes = [" + ".join(map(str, own)) for own in self.morphemes]
        if not self.is_partial:
            patterns = self.word_patterns()
            return {"ALIGNMENT": words, "PATTERNS": patterns, "MORPHEME_ALIGNMENT": morphemes}
        patterns = [" + ".join(own) * any(own) for own in self.morpheme_patterns()]
        return {"ALIGNMENT": morphemes, "PATTERNS": patterns, "WORD_ALIGNMENT": words}

    @cached_property
    def _sets(self) -> list[list[int]]:
        """The words of each set that is aligned."""
        if not (evidence := self._evidence):
            return []
        members = self._publication.lexicon.judgements.deciding
        sets = np.split(members.word, np.flatnonzero(np.diff(members.set)) + 1)
        return [own.tolist() for own in sets if len(own) and evidence.alignments[own[0]].cells]

    @cached_property
    def _aligns_morphemes(self) -> bool:
        rows = self._evidence.morpheme_rows.tolist() if self._evidence else []
        return self._publication.has_morphemes and any(map(any, rows))


def with_boundaries(rows: Sequence[AlignedRow], words: Sequence[Segments]) -> list[AlignedRow]:
    """Put each boundary back, in a column of its own before the sound that follows it."""
    width = max(len(row.cells) for row in rows)
    if all(map(BOUNDARIES.isdisjoint, words)) and all(len(row.cells) == width for row in rows):
        return list(rows)
    before: list[dict[int, str]] = []
    for row, segments in zip(rows, words, strict=True):
        columns = (column for column, cell in enumerate(row.cells) if cell != GAP)
        pairs = zip(("", *segments), segments, strict=False)
        previous = [left for left, segment in pairs if segment not in BOUNDARIES]
        before.append({c: s for c, s in zip(columns, previous, strict=True) if s in BOUNDARIES})
    widened = set().union(*before)
    place = [at + sum(column <= at for column in widened) for at in range(width)]
    theirs = rows[0].aside  # The boundary of what is set aside goes into its brackets.
    aside = frozenset(
        [place[at] for at in theirs] + [place[at] - 1 for at in widened if theirs & {at - 1, at}]
    )
    return [
        AlignedRow(
            [
                part
                for column, cell in enumerate([*row.cells, *[GAP] * (width - len(row.cells))])
                for part in ((own.get(column, GAP), cell) if column in widened else (cell,))
            ],
            aside,
        )
        for row, own in zip(rows, before, strict=True)
    ]
