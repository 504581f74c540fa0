"""The options for reading a file, and the account of how it was read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from lexidb.cli.options import option
from lexidb.errors import LexidbError
from lexidb.lexicon.records import UNUSED, Notation, Note

Language = Annotated[
    str | None, option("NAME", "The language of a list that does not name it.", "--language")
]
Columns = Annotated[
    list[str] | None,
    option("ROLE=HEADER", "Name a column, as in meaning=Bedeutung. Repeatable.", "--column"),
]
Ignore = Annotated[
    list[str] | None, option("HEADER", "Leave a column out. Repeatable.", "--ignore")
]
Reading = Annotated[
    int | None, option("N", "Take this of the readings of an unclear sheet.", "--reading")
]
Layout = Annotated[Path | None, option("FILE", "A layout that `check` saved.", "--layout")]
PlainNotation = Annotated[
    Notation | None, typer.Option("--notation", help="What plain forms are written in.")
]
Marks = Annotated[
    list[str] | None,
    option(
        "[LANGUAGE:]MARK=VALUE", "Such as accents=tone or Ana:digits=sound. Repeatable.", "--marks"
    ),
]
Profile = Annotated[Path | None, option("FILE", "An orthography profile.", "--profile")]
Encoding = Annotated[str | None, option("NAME", "Such as cp1250. Default: UTF-8.", "--encoding")]
Sheet = Annotated[str | None, option("NAME", "Read only this sheet of a workbook.", "--sheet")]
NoMeanings = Annotated[
    bool, typer.Option("--no-meanings", help="Accept words that have no meaning.")
]

FILE_FORMATS = (
    "long, wide, cldf, lift, toolbox, wordsurv, starling, asjp, asjp-table, dyen or kessler"
)
_WARNINGS = 5
_TITLES = {
    "cldf": "CLDF",
    "asjp": "ASJP",
    "lift": "LIFT",
    "toolbox": "Toolbox",
    "wordsurv": "WordSurv",
    "starling": "Starling",
    "dyen": "Dyen's cards",
    "kessler": "Kessler's XML",
}


def format_title(name: str) -> str:
    return _TITLES.get(name, name)


def named_columns(pairs: Sequence[str] | None) -> dict[str, str]:
    columns = {}
    for pair in pairs or ():
        role, _, header = pair.partition("=")
        if not header.strip():
            raise LexidbError(
                f"--column takes ROLE=HEADER, such as meaning=Bedeutung, not {pair!r}."
            )
        columns[role.strip().lower()] = header
    return columns


def warnings(notes: Sequence[Note]) -> Iterator[str]:
    """Judgements that were passed over. They go at the top of a summary."""
    unused = [note for note in notes if note.kind == UNUSED]
    for note in unused[:_WARNINGS]:
        yield (
            f"Warning, line {note.line}: {note.message}"
            if note.line
            else f"Warning: {note.message}"
        )
    if rest := unused[_WARNINGS:]:
        yield f"There are {len(rest):,} more such warnings, on lines {_lines(rest)}."


def account(assumptions: Sequence[str], notes: Sequence[Note], most: int | None) -> Iterator[str]:
    """What was assumed, and the notes by kind. Past so many of a kind, only lines are named."""
    yield from warnings(notes)
    if assumptions:
        yield "Assumed:"
        yield from (f"  {assumption}" for assumption in assumptions)
    kinds: dict[str, list[Note]] = defaultdict(list)
    for note in notes:
        kinds[note.kind].append(note)
    kinds.pop(UNUSED, None)
    for kind, own in kinds.items():
        yield f"{kind[0].upper()}{kind[1:]} ({len(own):,}):"
        for note in own[:most]:
            yield f"  line {note.line}: {note.message}" if note.line else f"  {note.message}"
        if rest := own[most or len(own) :]:
            lines = _lines(rest)
            yield f"  and {len(rest):,} more" + (f", on lines {lines}" if lines else "")


def _lines(notes: Sequence[Note]) -> str:
    from lexidb.readers.faults import line_ranges

    lines = line_ranges([note.line for note in notes if note.line])
    return lines if len(lines) < 200 else lines[:200].rpartition(" ")[0] + " ..."
