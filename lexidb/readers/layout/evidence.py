"""Whether a row or column of a wide table holds words, or only describes the others.

Each function gives log odds against words, on a scale where 3 is clear. The weights are set by
hand, and checked on random layouts of real lists in tests/readers/test_random_layouts.py.
"""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from math import log
from statistics import fmean, median
from typing import Literal

from lexidb.readers.glosses import ENGLISH, concepts_of, translation_share
from lexidb.readers.layout.contents import NAMES, NO_TEXT, Line, Look, shape, spread
from lexidb.readers.layout.likeness import likeness, resemblance

Place = Literal["above", "first", "within", "last"]
"""Where a line lies among the words, seen from the headings. Rows of a header are above."""

DOUBT = 1.0
"""Odds closer to even than this settle nothing."""

_ABOUT_A_LANGUAGE = {
    Look.CAPITAL: 0.4,
    Look.UPPER: 0.1,
    Look.NUMBER: 0.1,
    Look.CODE: 0.1,
    Look.LABEL: 0.05,
    Look.LETTER: 0.01,
    Look.LOWER: 0.1,
    Look.PHONETIC: 0.01,
    Look.SCRIPT: 0.05,
    Look.PROSE: 0.08,
}
"""How the names, codes, places and sources of languages look."""
_WORD_CLASS = re.compile(r"(?:n|v|vi|vt|adj|adv|num|pron|noun|verb|adjective)\.?", re.IGNORECASE)
_ISO_CODE = re.compile("[a-z]{3}|[A-Z]{3}")


class Languages:
    """The lines of a wide table that run along a language, as far as they are known to be words."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        pooled: Counter[Look] = sum((line.shapes for line in lines), Counter())
        self._pooled = {one: pooled[one] / max(1, pooled.total()) for one in Look}

    @cached_property
    def relatedness(self) -> float:
        """How much a typical language resembles its closest neighbour."""
        lines = [line for line in self.lines if line.is_text]
        found = [resemblance(line, _near(lines, line)) for line in spread(lines, 8)]
        return median(found) if found else 0.0

    def strangeness(self, cells: Sequence[str]) -> float:
        """Of cells that cross the lines: how much more they look like names or codes than words."""
        odds = []
        for cell, line in zip(cells, self.lines, strict=True):
            if (own := shape(cell)) is not Look.BLANK and line.sample:
                usual = (line.shapes[own] + 0.5 * self._pooled[own] + 0.02) / (len(line) + 0.7)
                if own is Look.LOWER and " " not in cell.strip():
                    # Many a transcribed word needs no special letter.
                    usual = max(usual, 0.15 * line.share(Look.PHONETIC))
                odds.append(log(_ABOUT_A_LANGUAGE[own] / usual))
        return fmean(odds) * min(len(odds), 5) if odds else 0.0

    def describes_languages(self, cells: Sequence[str]) -> float:
        """Of a line that would otherwise be a meaning's words."""
        texts = [c.strip() for c, x in zip(cells, self.lines, strict=True) if x.is_text]
        own = Line(texts)
        odds = self.strangeness(cells)
        if len(own) > 1 and own.glosses[0] == ENGLISH and own.glosses[1] > 0.7:
            are_long = own.length > 3.5 and self._gloss_share < 0.35
            odds += are_long * (2 * min(len(own), 5) + 1.5 * min(len(own.values), 4))
        usual = median(line.length for line in self.lines) if self.lines else 0
        odds += 8 * (own.phrases > 0.7 and own.length > 1.5 * usual and own.fill < 0.7)
        if len(own) > 2 and all(map(_ISO_CODE.fullmatch, own.values)):
            pairs = list(zip(own.values, own.values[1:], strict=False))
            limit = 0.35 if len(own.values) == len(own) > 3 and usual > 4.5 else 0.2
            is_varied = len(own.values) > 0.7 * len(own) and self._alike(pairs) < limit
            unsayable = sum(not set(code.lower()) & set("aeiouy") for code in own.values)
            odds += (is_varied or unsayable > 1) * (3.2 * min(len(own), 5) + 2 * min(unsayable, 3))
        return odds

    def first_row_odds(self, cells: Sequence[str]) -> float:
        """Of a table's first full row, which is a header unless it is just like the words."""
        texts = [c for c, x in zip(cells, self.lines, strict=True) if x.is_text and c.strip()]
        alike = self._alike(list(itertools.pairwise(texts)))
        odds = max(-2.0, self.describes_languages(cells))
        return odds + 1.5 * (self.relatedness > 0.2 and alike < 0.2)

    def resembles(self, line: Line) -> bool:
        return resemblance(line, spread(self.lines, 8)) > 0.13

    def describes_meanings(self, line: Line, meanings: Line, place: Place) -> float:
        """Of a line that would otherwise be a language's words."""
        if not line.is_text or _repeats(line, meanings):
            return 9.0
        if len(line) > 2 and all(map(_WORD_CLASS.fullmatch, line.values)):
            return 9.0
        if _has_few_values(line, meanings):
            varied = (x.is_text and not _has_few_values(x, meanings) for x in self.lines)
            return 9.0 if any(varied) else -3.0
        text = [x for x in self.lines if x.is_text or x is line]
        others = spread([x for x in text if x is not line], 24)
        if not others:
            return 12 * line.share(Look.PROSE) - 4
        fullest = max(x.fill for x in others)
        others = spread([x for x in others if x.fill > 0.6 * fullest], 12)
        odds = _remark_odds(line, others, place) - 3
        is_gloss = _translates(line, meanings)
        words = [x for x in others if not _translates(x, meanings)]
        if is_gloss and len(words) < max(2, len(others) / 3):
            return odds  # A list of the languages that glosses are written in.
        writing = _other_writing(line, words, place) if place != "within" and words[1:] else 0
        is_spelt = not line.share(Look.PHONETIC) and place != "within" and len(line) > 4
        is_spelt = (
            is_spelt and bool(words[1:]) and median(x.share(Look.PHONETIC) for x in words) > 0.3
        )
        if is_gloss and (writing > 1 or is_spelt):
            return 6.0
        # Spelling alone does not tell a second gloss from a language, so the user is asked.
        is_open = odds < 0 and place == "first" and meanings.glosses[1] > 0.5 and not is_gloss
        is_open = is_open and line.share(Look.SCRIPT) < 0.5
        odds += writing
        if odds > -3 or is_gloss:
            alike = resemblance(
                line, [x for x in _near(text, line) if not _translates(x, meanings)] or words
            )
            is_apart = alike < 0.08 and len(line) > 3 and Languages(words).relatedness > 0.15
            if is_gloss:
                odds += _gloss_odds(line, meanings, place, is_apart or len(words) == len(others))
            # Remarks often quote the word that they are on.
            odds -= 5 * (alike > 0.13 and line.phrases + line.share(Look.PROSE) < 0.1)
            odds += 1.7 * is_apart
        return min(odds, DOUBT / 2) if is_open else odds

    @cached_property
    def _gloss_share(self) -> float:
        shares = [line.glosses[1] for line in spread(self.lines, 8) if line.is_text]
        return median(shares) if shares else 0.0

    def _alike(self, pairs: Sequence[tuple[str, str]]) -> float:
        return fmean(likeness(a, b) for a, b in spread(pairs, 40)) if pairs else 0.0


def heading_odds(cell: str, headings: Line) -> float:
    """What its heading says of a line: under a column of glosses, a gloss is one more meaning."""
    language, share = headings.glosses
    if share < 0.6:
        return 0.0
    return -3.5 if language in concepts_of(cell) else 2.5 * share


def _near(lines: Sequence[Line], line: Line) -> list[Line]:
    """Its neighbours, and some lines from further off."""
    at = next((i for i, other in enumerate(lines) if other is line), 0)
    chosen = [*lines[max(0, at - 2) : at + 3], *spread(lines, 4)]
    return [other for other in dict.fromkeys(chosen) if other is not line]


def _remark_odds(line: Line, others: Sequence[Line], place: Place) -> float:
    """Remarks are sparse prose."""

    def excess(measure: Callable[[Line], float]) -> float:
        return max(0, measure(line) - median(map(measure, others)))

    odds = 12 * excess(lambda x: max(0, x.shapes[Look.PROSE] - (x.fill > 0.6)) / max(1, len(x)))
    odds += 5 * (
        line.length > 8 and line.phrases > 0.2 and excess(lambda x: x.length) > 0.6 * line.length
    )
    is_english = line.glosses[0] == ENGLISH and line.glosses[1] > 0.6 and line.length > 4
    if line.fill >= 0.6 * median(x.fill for x in others) or len(line.cells) < 4:
        odds += 1.9 * (is_english and excess(lambda x: x.glosses[1]) > 0.6)
    else:
        odds -= 3 * (line.share(Look.PHONETIC) > 0.2 and line.phrases < 0.2)
        odds += 1.4 * (place != "within" and line.fill < 0.15 * median(x.fill for x in others))
        odds += 1.2 * (place == "last" and len(line) == 1 and line.fill <= 0.125)
        odds += 0.5 + 7 * excess(lambda x: x.phrases) + 6 * is_english
        odds += 4 * (excess(lambda x: x.share(*NAMES, *NO_TEXT)) > 0.7)
    return odds


def _gloss_odds(line: Line, meanings: Line, place: Place, stands_out: bool) -> float:
    """Of a translation of the meanings. Beside others, it may be one language of several."""
    if not stands_out or len(line) < 3:
        return 0.0
    if place == "above" and meanings.glosses[1] > 0.5:
        return 5.5
    return 1.0 if place == "within" and line.glosses[0] != meanings.glosses[0] else 3.0


def _translates(line: Line, meanings: Line) -> bool:
    """Whether a line gives the meanings again, in the spelling of a language of Concepticon."""
    if line.share(Look.PHONETIC) > 0.08:
        return False
    if meanings.glosses[1] < 0.5:
        return line.glosses[1] > 0.6 and len(line) > (3 if line.length > 4 else 7)
    pairs = [(text, meanings.cells[i].strip()) for i, text in line.sample.items()]
    return translation_share(spread(pairs, 40)) > 0.35


def _repeats(line: Line, meanings: Line) -> bool:
    same = sum(
        text.casefold() == meanings.cells[i].strip().casefold() for i, text in line.sample.items()
    )
    return same > max(4, 0.9 * len(line)) and meanings.glosses[0] != ENGLISH


def _has_few_values(line: Line, meanings: Line) -> bool:
    """No language makes do with a few words for all its meanings, as word classes do."""
    pairs = {(meanings.cells[i].strip(), text) for i, text in line.sample.items()}
    uses = Counter(text for meaning, text in pairs if meaning)
    once = sum(count == 1 for count in uses.values())
    if uses.total() < 12:
        return uses.total() > 4 and len(uses) <= 0.6 * uses.total() and once <= 2
    return uses.total() >= 3 * len(uses) and 8 * once < uses.total()


def _other_writing(line: Line, others: Sequence[Line], place: Place) -> float:
    """Glosses come in their own script or spelling, beside words that are all transcribed."""
    if line.share(Look.SCRIPT) > 0.7 and median(x.share(Look.SCRIPT) for x in others) < 0.2:
        return 5.0
    usual = sorted(x.share(Look.PHONETIC) for x in others)[len(others) // 4]
    is_expected = len(line) * usual > 6 or (usual > 0.95 and len(line) > 2)
    is_plain = is_expected and line.share(Look.PHONETIC) < 0.02
    # These are letters of some alphabets, and so no proof of a transcription in a single word.
    is_plain = is_plain and 8 * sum(not set("æøðœ").isdisjoint(x) for x in line.values) < len(line)
    return is_plain * (3.5 if place in ("above", "first") else 0.2)
