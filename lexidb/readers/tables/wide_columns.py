"""The columns of words in a wide sheet, each with the other columns that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lexidb.lexicon.names import header_key
from lexidb.readers.layout.groups import Fields
from lexidb.readers.layout.headers import labelled_language
from lexidb.readers.layout.model import HEADING_ROLE, NOTE, Rows


@dataclass
class WordColumn:
    at: int
    name: str
    heading: int
    labels: int | None = None
    place: int | None = None
    """Where its class is, if the labels of all the columns are one string."""
    ipa: int | None = None
    gloss: int | None = None
    loan: int | None = None
    notes: dict[str, int] = field(default_factory=dict)
    """By header, the cells that are kept with each word."""
    owner: "WordColumn | None" = None
    """The column that this one has further words for."""
    details: dict[str, str] = field(default_factory=dict)


def word_columns(
    roles: Sequence[str], names: Sequence[str], fields: Fields, rows: Rows, heading: int
) -> list[WordColumn]:
    columns: list[WordColumn] = []
    first = heading
    for at, role in enumerate(roles):
        last = columns[-1] if columns else None
        if role == HEADING_ROLE[rows] and at > first:
            heading = at
        elif role == "words":
            columns.append(WordColumn(at, names[at] or (last.name if last else ""), heading))
        elif role == "synonyms" and last:
            columns.append(WordColumn(at, last.name, heading, owner=last.owner or last))
    by_name = {header_key(column.name): column for column in reversed(columns)}
    for at, role in enumerate(roles):
        if role in ("row labels", "label strings"):
            for place, column in enumerate(columns):
                column.labels, column.place = at, place if role == "label strings" else None
        elif role not in ("words", "synonyms") and (
            owner := _owner(at, role, names[at], columns, by_name)
        ):
            if role in ("ipa", "labels", "next labels", "gloss", "loan"):
                setattr(owner, role.removeprefix("next "), at)
            if role in (NOTE, "gloss", "loan"):
                header = fields[at].header if at in fields else names[at]
                owner.notes[header or f"column_{at + 1}"] = at
    return columns


def _owner(
    at: int, role: str, header: str, columns: Sequence[WordColumn], by_name: dict[str, WordColumn]
) -> WordColumn | None:
    """The column that its header names, or else the one beside it."""
    if role == "next labels":
        return next((column for column in columns if column.at > at), None)
    before = next((column for column in reversed(columns) if column.at < at), None)
    whose = labelled_language(header) or header_key(header)
    is_other = whose and whose in by_name and not (before and header_key(before.name) == whose)
    return by_name[whose] if is_other else before
