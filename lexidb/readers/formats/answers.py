"""A file of questions that has come back with answers."""

import re
from typing import NamedTuple

from lexidb.lexicon.answers import NO, UNSURE, YES, Question
from lexidb.lexicon.names import header_key
from lexidb.readers.cells import clean, is_yes
from lexidb.readers.delimited import Row
from lexidb.readers.faults import Fault, refuse
from lexidb.readers.grid import Worksheet
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source

_NEEDED = ("worda", "wordb", "answer")
_OURS = {*map(header_key, Question._fields), "dataset", "revision", "author"}
_OTHER_ANSWERS = dict.fromkeys(("no", "n", "false", "f", "0"), NO) | dict.fromkeys(
    ("unsure", "u", "?", "not sure", "maybe"), UNSURE
)
_HEADER_WITHIN = 60
_STAMP = re.compile(r"r(\d{1,9})-([0-9a-f]{10})")
_ID = re.compile(r"([0-9]{1,9})([.,]0+)?")


class FileAnswer(NamedTuple):
    line: int
    words: tuple[int, ...]
    """Two for whether they are cognate, and one for whether it is a loan."""
    answer: str


class AnswerFile(NamedTuple):
    name: str
    answers: list[FileAnswer]
    unanswered: int
    asked_at: set[tuple[int, str]]
    """The numbers and digests of the revisions that its rows name."""
    other_columns: list[str]
    """Those that the user has added and written in."""


def read_answers(source: Source) -> AnswerFile | None:
    """None if it is another kind of file."""
    if not source.path.is_file():
        return None
    if not source.is_workbook and not re.search(
        rb"(?i)word.?[ab]\b", source.data.replace(b"\0", b"")
    ):
        return None
    tables = [(grid, at) for grid in read_grids(source) if (at := _header_row(grid)) is not None]
    if not tables:
        return None
    answers, faults, blank, stamps, others = [], [], 0, set(), dict[str, None]()
    for grid, at in tables:
        header = grid.rows[at]
        keys = list(map(header_key, header.cells))
        faults += [Fault(header.line, f"two columns are headed {x}") for x in _twice(header)]
        for row in (row for row in grid.rows[at + 1 :] if row.cells != header.cells):
            cells = dict(zip(keys, map(clean, row.cells), strict=True))
            texts = zip(header.cells, keys, row.cells, strict=True)
            others |= {
                x or "without a header": None
                for x, key, text in texts
                if text.strip() and key not in _OURS
            }
            if stamp := _STAMP.fullmatch(cells.get("askedat", "").lower()):
                stamps.add((int(stamp[1]), stamp[2]))
            if not cells["answer"]:
                blank += bool(_ID.fullmatch(cells["worda"]))
            elif isinstance(found := _answer(row.line, cells), Fault):
                faults.append(found)
            else:
                answers.append(found)
    first: dict[frozenset[int], FileAnswer] = {}
    for own in answers:
        if (earlier := first.setdefault(frozenset(own.words), own)).answer != own.answer:
            faults.append(
                Fault(own.line, f"line {earlier.line} has another answer to this question")
            )
    refuse(source.name, faults)
    return AnswerFile(source.name, list(first.values()), blank, stamps, list(others))


def known_answer(text: str) -> str | None:
    """As people type it."""
    return YES if is_yes(text) and text.lower() != "x" else _OTHER_ANSWERS.get(text.casefold())


def _header_row(grid: Worksheet) -> int | None:
    """A file that has lost one of the three columns is refused, and not taken for a word list."""
    for at, (line, cells) in enumerate(grid.rows[:_HEADER_WITHIN]):
        keys = set(map(header_key, cells))
        if keys >= set(_NEEDED):
            return at
        if "askedat" in keys and len(keys.intersection(_NEEDED)) == 2:
            refuse("these answers", [Fault(line, "it needs the columns word_a, word_b and answer")])
    return None


def _twice(header: Row) -> list[str]:
    keys = list(map(header_key, header.cells))
    return [header.cells[keys.index(key)] for key in _NEEDED if keys.count(key) > 1]


def _answer(line: int, cells: dict[str, str]) -> FileAnswer | Fault:
    if (answer := known_answer(cells["answer"])) is None:
        return Fault(line, f"the answer {cells['answer'][:40]!r} is not yes, no or unsure")
    is_loan = header_key(cells.get("question", "")) == "loan" and not cells["wordb"]
    ids = [_ID.fullmatch(cells[key]) for key in _NEEDED[: 2 - is_loan]]
    if not all(ids):
        return Fault(line, "word_a and word_b must each hold the number of a word")
    return FileAnswer(line, tuple(int(own[1]) for own in ids if own), answer)
