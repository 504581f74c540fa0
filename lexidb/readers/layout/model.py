"""A layout as a value, and as the file that a user can edit."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

from lexidb.errors import BadFile, command, suggestion
from lexidb.lexicon.records import Notation
from lexidb.readers.layout.headers import ROLES, column_keys, place
from lexidb.sounds.marks import CHOICES

Rows = Literal["words", "meanings", "languages"]

SHEET, TITLES = "(sheet)", "(titles)"
"""Stand-ins for columns: the name on the sheet's tab, and the title above each run of rows."""
KEPT, IGNORE, NOTE = "kept", "ignore", "note"
HEADING_ROLE = {"meanings": "meaning", "languages": "language"}
LONG_ROLES = (*ROLES, KEPT, IGNORE)
_WIDE_ROLES = (
    *("words", "synonyms", "ipa", "gloss", "loan", NOTE),
    *("labels", "next labels", "row labels", "label strings", KEPT, IGNORE),
)
WIDE_ROLES = {
    "meanings": ("meaning", "concepticon", *_WIDE_ROLES),
    "languages": ("language", "glottocode", *_WIDE_ROLES),
}

_GUIDE = """\
# How lexidb reads a file. Edit it, and pass it back with --layout.
#   rows        what a row is: "words", "meanings" or "languages"
#   header      the line whose cells name the columns below; 0 if there is none
#   names       how many rows below it the languages or meanings are named
#   subheaders  how many rows below it hold no words
#   fields      true if each language has several columns, such as "Ana-Form" and "Ana-Source"
#   sets        true if the words that a row has for its meaning are one cognate set
#   label_rows  true if a row of cognate labels follows each row of words
# Under [cells], zero = "set" makes the label 0 a cognate set, and zero = "unjudged" does not.
# A column is named by its header, as "(C)" by its letter, or as "Ana +1" if it follows Ana's.
# Where a row is a word, it is one of: {long}.
# Otherwise it is one of: meaning, language, concepticon, glottocode, {wide}.

"""


@dataclass(frozen=True)
class SheetLayout:
    """How one sheet is read."""

    sheet: str
    rows: Rows
    header: int
    columns: Mapping[str, str]
    """Each column's role, by `column_keys` or by `place`."""
    names: int = 0
    subheaders: int = 0
    skip: Sequence[str] = ()
    """The headings of rows that hold no words."""
    label_rows: bool = False
    """Rows of labels follow the rows of words."""
    label_sheet: str = ""
    """The sheet that has the labels, under the same languages and meanings."""
    fields: bool = False
    """Each language has several columns, whose headers say more than its name."""
    sets: bool = False
    """Each row of a meaning is a cognate set; or each column, where rows are languages."""

    @property
    def has_row_sets(self) -> bool:
        return self.sets or "row labels" in self.columns.values()

    def heading(self, header: Sequence[str]) -> int | None:
        """The column that says what each row is. Failing one, the first gloss beside a word."""
        roles = self.roles(header)
        return next(
            (roles.index(x) for x in (HEADING_ROLE[self.rows], "gloss") if x in roles), None
        )

    def roles(self, header: Sequence[str]) -> list[str]:
        """Of the columns under a header. One that the layout does not know has none."""
        keys = enumerate(column_keys(header))
        return [self.columns.get(name) or self.columns.get(place(i), "") for i, name in keys]


@dataclass(frozen=True)
class CellConventions:
    """How the cells of words and labels are written."""

    missing: Sequence[str] = ()
    """What stands for a missing word, besides blanks, dashes and the usual phrases."""
    words: Sequence[str] = ()
    """What is a word, however often it recurs."""
    labels: Literal["apart", "before", "after"] = "apart"
    """Whether a label shares its word's cell, as in `1 lima` and `lima (1)`."""
    zero: Literal["unjudged", "set"] = "unjudged"
    negative: Literal["loan set", "lone loan"] = "loan set"
    """Whether -7 is the set of loans from set 7, or marks a loan that is in no set."""


@dataclass(frozen=True)
class Layout:
    tables: Sequence[SheetLayout] = ()
    """None, for a format that has no layout to find."""
    skip_sheets: Sequence[str] = ()
    cells: CellConventions | None = None
    notation: Notation | None = None
    """What plain forms are written in."""
    in_ipa: Sequence[str] = ()
    """The languages whose plain forms are in IPA, where the others are in spelling."""
    language: str = ""
    """Of a dictionary that was named after its file, so that a copy of the file keeps the name."""
    marks: Mapping[str, Mapping[str, Mapping[str, str]]] = field(default_factory=dict)
    """By notation and language, what each kind of mark stands for."""

    def as_data(self) -> dict[str, Any]:
        data = {
            "notation": self.notation,
            "in_ipa": list(self.in_ipa),
            "language": self.language,
            "skip_sheets": list(self.skip_sheets),
            "table": [_stated(table, ("rows", "header")) for table in self.tables],
            "cells": self.cells and asdict(self.cells),
            "marks": {notation: dict(own) for notation, own in self.marks.items() if own},
        }
        return {name: value for name, value in data.items() if value}

    def as_text(self) -> str:
        import tomli_w

        guide = _GUIDE.format(long=", ".join(LONG_ROLES), wide=", ".join(_WIDE_ROLES))
        return guide + tomli_w.dumps(self.as_data())

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Layout":
        _check_keys(
            data, ("notation", "in_ipa", "language", "skip_sheets", "table", "cells", "marks")
        )
        _check_choice("notation", data.get("notation", "phonetic"), ("spelling", "phonetic"))
        for notation, languages in data.get("marks", {}).items():
            _check_choice("the notation of marks", notation, ("spelling", "phonetic"))
            for marks in languages.values():
                _check_keys(marks, CHOICES)
                for mark, value in marks.items():
                    _check_choice(mark, value, CHOICES[mark])
        return Layout(
            [_table(table) for table in data.get("table", ())],
            _typed("skip_sheets", data.get("skip_sheets", []), ()),
            _cells(data["cells"]) if "cells" in data else None,
            data.get("notation"),
            _typed("in_ipa", data.get("in_ipa", []), ()),
            _typed("language", data.get("language", ""), ""),
            data.get("marks", {}),
        )

    @staticmethod
    def from_text(name: str, text: str) -> "Layout":
        import tomllib

        try:
            return Layout.from_data(tomllib.loads(text))
        except (BadFile, ValueError) as error:
            raise BadFile(f"Cannot use the layout {name}: {error}") from None
        except (TypeError, AttributeError):
            raise BadFile(f"{name} is no layout as {command('check')} saves them.") from None


def _stated(table: SheetLayout, always: Sequence[str]) -> dict[str, Any]:
    return {name: value for name, value in asdict(table).items() if value or name in always}


def _table(data: Mapping[str, Any]) -> SheetLayout:
    blank = SheetLayout("", "words", 0, {})
    _check_keys(data, vars(blank))
    table = SheetLayout(
        **vars(blank) | {k: _typed(k, v, getattr(blank, k)) for k, v in data.items()}
    )
    _check_choice("rows", table.rows, ("words", *WIDE_ROLES))
    for name, role in table.columns.items():
        _check_choice(f"the column {name!r}", role, WIDE_ROLES.get(table.rows, LONG_ROLES))
    if min(table.header, table.subheaders, table.subheaders - table.names) < 0:
        raise BadFile("header and subheaders cannot be negative, nor names past subheaders.")
    return table


def _cells(data: Mapping[str, Any]) -> CellConventions:
    _check_keys(data, [x.name for x in fields(CellConventions)])
    cells = CellConventions(
        **{k: _typed(k, v, getattr(CellConventions(), k)) for k, v in data.items()}
    )
    _check_choice("labels", cells.labels, ("apart", "before", "after"))
    _check_choice("zero", cells.zero, ("unjudged", "set"))
    _check_choice("negative", cells.negative, ("loan set", "lone loan"))
    return cells


def _typed(name: str, value: Any, example: object) -> Any:
    if isinstance(example, tuple):
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            return tuple(value)
    elif type(value) is type(example):
        return value
    raise BadFile(f"{name} cannot be {value!r}.")


def _check_keys(data: Mapping[str, Any], known: Any) -> None:
    for name in data.keys() - set(known):
        raise BadFile(f"there is no setting {name!r}.{suggestion(name, known)}")


def _check_choice(name: str, value: Any, choices: Sequence[str]) -> None:
    if value not in choices:
        raise BadFile(f"{name} cannot be {value!r}.{suggestion(str(value), choices)}")
