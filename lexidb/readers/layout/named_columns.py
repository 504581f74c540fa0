"""What the options say of one sheet, in terms of its columns."""

from dataclasses import dataclass, field

from lexidb.errors import NotFound, suggestion
from lexidb.readers.cells import clean
from lexidb.readers.grid import Worksheet, letter
from lexidb.readers.layout.headers import check_roles, count_known, find_column
from lexidb.readers.layout.model import IGNORE, WIDE_ROLES, Rows
from lexidb.readers.options import ReadOptions


class NoSuchColumn(NotFound):
    """Of several sheets, only one may have the column that an option names."""


@dataclass(frozen=True)
class NamedColumns:
    shape: str | None = None
    language: str | None = None
    no_meanings: bool = False
    columns: dict[str, int] = field(default_factory=dict)
    ignored: frozenset[int] = frozenset()

    @staticmethod
    def of(name: str, grid: Worksheet, options: ReadOptions) -> "NamedColumns":
        check_roles(options.columns)
        top = sorted(grid.rows[:60], key=lambda row: -count_known(row.cells, options.columns))
        letters = list(map(letter, range(grid.width)))

        def position(header: str) -> int:
            for cells in (top[0].cells, letters, *(row.cells for row in top)):
                at = find_column(cells, header)
                if at is not None and (cells is not letters or header.isupper()):
                    return at
            widest = max(top[:10], key=lambda row: row.filled())
            hint = suggestion(header, filter(None, map(clean, widest.cells)))
            raise NoSuchColumn(f"{name} has no column {header!r}.{hint}")

        return NamedColumns(
            options.format,
            clean(options.language or "") or None,
            options.no_meanings,
            {role: position(header) for role, header in options.columns.items()},
            frozenset(map(position, options.ignore)),
        )

    @property
    def is_wide(self) -> bool:
        return self.shape == "wide"

    def allows(self, rows: Rows) -> bool:
        if rows == "words":
            return not self.is_wide
        known = {*WIDE_ROLES[rows][:2], *["cognates"] * (rows == "meanings")}
        return self.shape != "long" and self.columns.keys() <= known

    def roles(self) -> dict[int, str]:
        return dict.fromkeys(self.ignored, IGNORE) | {i: role for role, i in self.columns.items()}
