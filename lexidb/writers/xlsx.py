"""A workbook for correcting by hand: the words by meaning and set, with every cell as text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from lexidb.errors import OverLimit
from lexidb.lexicon.export_cells import Columns, Tables
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.tables import extra_columns
from lexidb.writers import labels
from lexidb.writers.columns import joined
from lexidb.writers.publication import Publication
from lexidb.writers.word_table import deciding_sets, table_notes, word_table

ROWS, _COLUMNS, CHARACTERS = 1_048_576, 16_384, 32_767
_NUMBERS = {"ID": "0", "CONFIDENCE": "0.00", "REGULARITY": "0.00"}
_SHADE, _TO_EDIT = "#EEF2F6", "#FFF4CC"


def tables(publication: Publication) -> Tables:
    lexicon, sets = publication.lexicon, deciding_sets(publication)
    found = {"Words": word_table(publication, {_header(sets): labels.label_cells(sets)})}
    for name, items in (("Languages", lexicon.languages), ("Meanings", lexicon.meanings)):
        if details := extra_columns(items.extra.tolist()):
            found[name] = joined({"Name": items.name.tolist()}, details)
    return found


def write(publication: Publication, path: Path, found: Tables) -> list[str]:
    sets = deciding_sets(publication)
    header, table = _header(sets), found["Words"]
    if len(sets) >= ROWS or len(table) > _COLUMNS:
        raise OverLimit(f"A sheet has at most {ROWS:,} rows and {_COLUMNS:,} columns. Use tsv.")
    notes = table_notes(publication, header)
    if any(len(cell) > CHARACTERS for cells in table.values() for cell in cells):
        notes.append(f"Cells are cut off at {CHARACTERS:,} characters, which is all that fit.")
    with workbook(path, publication.title) as book:
        numbers = ["ID", *["CONFIDENCE", "REGULARITY"] * bool(publication.evidence)]
        SheetWriter(book, "Words", table, header, numbers).fill(_grouped(sets))
        for name in list(found)[1:]:
            SheetWriter(book, name, found[name]).fill([range(len(found[name]["Name"]))])
    return notes


def _header(sets: Lexicon) -> str:
    """An import reads COGID as global, and COGNACY as restarting for each meaning."""
    return "COGNACY" if labels.restarts(sets.sets) else "COGID"


@contextmanager
def workbook(path: Path, title: str) -> Iterator[Any]:
    try:
        with Workbook(str(path), {"in_memory": True}) as book:
            book.set_properties({"title": title, "created": datetime(2000, 1, 1)})
            yield book
    except FileCreateError as error:
        raise error.args[0] from None  # The OSError that it wraps.


def write_text(sheet: Any, line: int, column: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML.
        sheet.write_rich_string(line, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(line, column, text, style)


def _grouped(sets: Lexicon) -> list[list[int]]:
    """The words of each set together: meaning by meaning, and the largest set first."""
    meanings: dict[int, dict[int, list[int]]] = {}
    places = zip(sets.words.meaning.tolist(), labels.first_sets(sets).tolist(), strict=True)
    for row, (meaning, number) in enumerate(places):
        meanings.setdefault(meaning, {}).setdefault(number, []).append(row)
    return [g for groups in meanings.values() for g in sorted(groups.values(), key=len)[::-1]]


class SheetWriter:
    def __init__(
        self, book: Any, name: str, table: Columns, to_edit: str = "", numbers: Sequence[str] = ()
    ) -> None:
        self._sheet, self._table = book.add_worksheet(name), table
        self._is_number = [header in numbers for header in table]
        self._styles: list[list[Any]] = [[], []]  # For plain rows and for shaded ones.
        for column, (header, cells) in enumerate(table.items()):
            # The format "@" keeps as text whatever is typed later, too.
            style = {"num_format": _NUMBERS[header] if header in numbers else "@"}
            self._styles[0].append(book.add_format(style))
            shade = {"bg_color": _SHADE} if to_edit and column <= list(table).index(to_edit) else {}
            self._styles[1].append(book.add_format(style | shade))
            width = min(40, max(len(header) + 4, max(map(len, cells), default=0) + 1))
            self._sheet.set_column(column, column, width, self._styles[0][-1])
            colour = {"bg_color": _TO_EDIT} if header == to_edit else {}
            write_text(
                self._sheet,
                0,
                column,
                header,
                book.add_format({"bold": True, "bottom": 1} | colour),
            )

    def fill(self, groups: Sequence[Sequence[int]]) -> None:
        """Write the rows, with every other group shaded as far as the column to edit."""
        sheet, columns, line = self._sheet, list(self._table.values()), 0
        for number, rows in enumerate(groups):
            styles = self._styles[number % 2]
            for row in rows:
                line += 1
                for column, cells in enumerate(columns):
                    if cells[row] and self._is_number[column]:
                        sheet.write_number(line, column, float(cells[row]), styles[column])
                    elif cells[row]:
                        write_text(self._sheet, line, column, cells[row], styles[column])
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, line, len(columns) - 1)
        sheet.ignore_errors({"number_stored_as_text": f"A1:XFD{ROWS}"})
