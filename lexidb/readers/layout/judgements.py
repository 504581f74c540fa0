"""Cognate judgements that have no label beside each word: rows that are sets, and strings of
classes. And the columns that look like judgements, for a warning if they are not used.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Literal

from lexidb.readers.cells import clean
from lexidb.readers.layout.blocks import Block
from lexidb.readers.layout.contents import LABELS, Line, Look, shape, spread
from lexidb.readers.layout.filled_down import with_gaps_filled
from lexidb.readers.layout.headers import labelled_language, usual_role
from lexidb.readers.layout.likeness import by_label, likeness
from lexidb.readers.layout.model import KEPT, Rows

Verdict = Literal["yes", "maybe", "no"]
Series = tuple[str, Sequence[str]]
"""A row or column of a wide sheet: its meaning, and each language's cell."""

_NUMBERED = r"[\s_]*(?:id|no\.?|nr\.?|number|#)?"
_SET = re.compile(rf"(?:(?:cog\w*|corr\w*)?[\s_]*sets?|cognates?){_NUMBERED}", re.IGNORECASE)
_ROOT = re.compile(
    rf"(?:roots?|etym(?:on|a)|proto[\s_-]?(?:forms?)?|reconstruct(?:ion|ed form)){_NUMBERED}",
    re.IGNORECASE,
)
_COGNACY = re.compile(r"(?:.*[\s_])?cog(?:id|nac|nat)\w*(?:[\s_].*)?", re.IGNORECASE)
_NO_CLASS = "*-?._–—0 "


def names_sets(header: str) -> bool:
    """Whether a header such as `Set` may be over the label of each row."""
    return _SET.fullmatch(header) is not None


def names_roots(header: str) -> bool:
    return _ROOT.fullmatch(header) is not None


def find_sets(
    block: Block, names: Sequence[str], roles: Sequence[str], rows: Rows, heading: int
) -> tuple[Verdict, int | None]:
    """Whether the rows of a wide sheet are cognate sets, and which column has their labels."""
    words = [i for i, role in enumerate(roles) if role in ("words", "synonyms")]
    if rows == "languages":
        meanings = with_gaps_filled(names[i] for i in words)
        cells = ([row.cells[i] for row in block.body] for i in words)
        return _are_sets(list(zip(meanings, cells, strict=True)), False), None
    headers = {
        i: [clean(row.cells[i]) for row in (block.header, *block.below)]
        for i, role in enumerate(roles)
        if role == KEPT
    }
    labels = next((i for i, own in headers.items() if any(map(names_sets, own))), None)
    has_roots = any(names_roots(name) for own in headers.values() for name in own)
    by_glosses = roles[heading] == "gloss"
    headings = (str(row.line) if by_glosses else clean(row.cells[heading]) for row in block.body)
    meanings = with_gaps_filled(headings)
    series = [
        (x, [row.cells[i] for i in words]) for x, row in zip(meanings, block.body, strict=True)
    ]
    if labels is not None:
        marks = [row.cells[labels].strip() for row in block.body]
        keys = marks if by_glosses else list(zip(marks, (x for x, _ in series), strict=True))
        is_batch = len({x for x, _ in series}) == len(series) > 2 * len(set(marks))
        is_usable = Line(marks).fill > 0.5 and len(set(keys)) > 0.8 * len(keys) and not is_batch
        labels = labels if is_usable and not any("," in x or " " in x for x in marks) else None
    verdict = _are_sets(series, labels is not None or has_roots or by_glosses)
    is_plain = labels is not None and by_glosses
    return "yes" if is_plain else verdict, labels


def _are_sets(series: Sequence[Series], is_announced: bool) -> Verdict:
    """Whether each holds one cognate set. A header such as `Set` or `Root` may announce that.

    Rows of synonyms are filled from the top. In rows of sets, a language stands in a meaning's
    second row because its word does not belong in the first.
    """
    meanings: dict[str, list[dict[int, str]]] = defaultdict(list)
    for meaning, cells in series[:1500]:
        if words := {i: cell for i, cell in enumerate(cells) if shape(cell)}:
            meanings[meaning].append(words)
    later = new = divided = 0
    for first, *others in meanings.values():
        own = {i for words in others for i in words}
        later, new = later + len(own), new + len(own - first.keys())
        divided += bool(own - first.keys())
    if 3 * new >= later and divided >= max(2 - is_announced, 0.08 * len(meanings)):
        labelled = (
            [(word, str(number)) for number, words in enumerate(own, 1) for word in words.values()]
            for own in spread(list(meanings.values()), 80)
        )
        same, different = by_label(labelled)
        is_borne_out = bool(same) and fmean(same) > max(0.2, fmean(different or [0]) + 0.1)
        is_borne_out = is_borne_out or (new >= max(20, 0.7 * later) and 2 * divided > len(meanings))
        return "yes" if is_borne_out or is_announced else "maybe"
    if not is_announced:
        return "no"
    rows = [list(words.values()) for own in meanings.values() for words in own if len(words) > 1]
    return "yes" if rows and _share_alike(spread(rows, 80)) >= 0.85 else "maybe"


def _share_alike(rows: Iterable[Sequence[str]]) -> float:
    """The share of words that are like most of the others in their row."""
    return fmean(
        fmean(likeness(word, other) for j, other in enumerate(own) if j != i) > 0.2
        for own in (spread(words, 10) for words in rows)
        for i, word in enumerate(own)
    )


def classes_in(cell: str) -> list[str]:
    """Each language's class, from a cell such as `aaba` or `1 1 2 1`."""
    text = cell.strip().lower()
    return re.split(r"\s*[,;|\s]\s*", text) if re.search(r"[,;|\s]", text) else list(text)


def count_classes(line: Line) -> int:
    """For how many languages a column has such strings, or 0 if it has other things."""
    strings = spread(list(filter(str.strip, line.cells)), 60)
    counted = list(filter(None, map(_counted_classes, strings)))
    size, count = Counter(counted).most_common(1)[0] if counted else (0, 0)
    # A cell such as `1, 2` has the labels of two synonyms.
    size *= size > 2 or not any("," in cell or ";" in cell for cell in line.values)
    return size if size > 1 and count >= max(2, 0.7 * len(strings)) else 0


@lru_cache(maxsize=1 << 16)
def _counted_classes(cell: str) -> int:
    """How many it has, if they run from a or from 1 with at most one left out. Otherwise 0."""
    classes = classes_in(cell)
    used = {x for x in classes if x.strip(_NO_CLASS)}
    if all(x.isdecimal() and len(x) < 3 for x in used):
        return len(classes) * ("1" in used and max(map(int, used)) <= len(used) + 1)
    are_letters = all(len(x) == 1 and "a" <= x <= "z" for x in used)
    return len(classes) * (are_letters and ord(max(used)) - ord("a") <= len(used))


def is_headed_as_judgements(header: str, cells: Sequence[str]) -> bool:
    """Whether a column's header speaks of cognates, and its cells are short enough for labels."""
    is_named = usual_role(header) in ("cognates", "partial") or names_sets(header)
    is_named = is_named or (labelled_language(header) is not None and header.strip() != "#")
    if not is_named:
        return bool(_COGNACY.fullmatch(header)) and Line(cells).share(*LABELS, Look.CODE) > 0.5
    return bool(Line(cells))
