"""The edits in an export that cannot be stored. None is passed over in silence."""

from collections.abc import Collection, Mapping

from lexidb.errors import BadFile, option
from lexidb.jobs.editing.exports.changes import Cells
from lexidb.jobs.editing.exports.columns import FIXED, ExportColumns
from lexidb.lexicon.export_cells import ExportCells
from lexidb.lexicon.names import header_key, listed
from lexidb.readers.cells import clean, is_missing
from lexidb.readers.entries.garbled import garbled, once_each

_SHOWN = 20
_NEEDED = ("language", "meaning", "form")
_OF_THE_SET = ("cognates", "labels", "partial", "alignment", "segments", "form")


class Refusals:
    def __init__(self, name: str, columns: ExportColumns, ignored: Collection[str]) -> None:
        self._name, self._columns = name, columns
        self._ignored = set(map(header_key, ignored))
        self._faults: list[str] = []
        self._fixed: dict[str, None] = {}
        self.passed: dict[str, None] = {}
        """The columns that cannot be edited, and whose edits need no refusal."""

    def is_ignored(self, header: str) -> bool:
        return header_key(header) in self._ignored

    def add(self, where: str, fault: str) -> None:
        self._faults.append(f"  {where}: {fault}")

    def check_row(self, line: int, title: str, row: Cells, cells: Cells, earlier: Cells) -> None:
        """`row` is as it was written, `cells` differ from that, and `earlier` did so last time."""
        columns, where = self._columns, f"line {line}"
        roles = {columns.role(header): cell for header, cell in cells.items()}
        self._check_letters(line, roles)
        for header, cell in cells.items():
            role, was = columns.role(header), row.get(header, "")
            if role in _NEEDED and (not clean(cell) or (role == "form" and is_missing(cell))):
                cure = "Type it again or, to delete the word, delete its whole row."
                self.add(where, f"{title} has no {header} now. {cure}")
            elif earlier.get(header) != cell and self._is_fixed(role, row, cell, roles):
                # What a run says of a word's set goes out of date when that set is corrected.
                is_gold = header_key(header).startswith("gold")
                causes = _OF_THE_SET[:3] if is_gold else _OF_THE_SET
                is_outdated = role == FIXED and not roles.keys().isdisjoint(causes)
                if is_outdated or not (cell.strip() or is_gold) or self.is_ignored(header):
                    self.passed[header] = None
                else:
                    self._fixed[header] = None
                    self.add(where, f"{header} of {title} was {was!r}, and is {cell!r}.")

    def check_new_row(self, line: int, row: Cells) -> None:
        self._check_letters(line, {self._columns.role(h): cell for h, cell in row.items()})
        for role in _NEEDED[:2]:
            if not clean(self._columns.cell(row, role)):
                self.add(f"line {line}", f"the new word has no {self._columns.headers[role]}.")

    def check_tables(self, export: ExportCells, file: ExportCells) -> None:
        """Those of CLDF that hold neither words nor judgements. Sets may come and go."""
        for name, cells in file.fixed.items():
            written, file_name = export.fixed.get(name), name.rpartition(" ")[2]
            if written is None and name == file_name:
                continue  # Its run is gone.
            old = dict.fromkeys(cells, "") if written is None else written
            if edited := [key for key, cell in cells.items() if cell != old.get(key, cell)]:
                if self.is_ignored(file_name):
                    self.passed[file_name] = None
                else:
                    self._fixed[file_name] = None
                    rows = f", for {listed(edited)}" if any(edited) else ""
                    self.add(name, f"it has been edited{rows}.")

    def raise_any(self) -> None:
        if not self._faults:
            return
        lines = [f"{self._name} has edits that cannot be stored, so nothing was stored:"]
        lines += self._faults[:_SHOWN]
        lines += [f"  and {len(self._faults) - _SHOWN:,} more"] * (len(self._faults) > _SHOWN)
        if fixed := list(self._fixed):
            flags = option("ignore", fixed)
            lines.append(
                f"lexidb writes {', '.join(fixed)} only for you to read. A word's set is corrected "
                f"in {self._columns.headers['cognates']}. When the edits above are undone or made "
                f"there, update again. To take the file's other edits without them, add {flags}."
            )
        raise BadFile("\n".join(lines))

    def _is_fixed(self, role: str, row: Cells, cell: str, roles: Mapping[str, str]) -> bool:
        if role == "id":  # It is a number that the export made up.
            return self._columns.cell(row, "source id") not in ("", self._columns.cell(row, "id"))
        if role == "ipa":
            return cell.strip().startswith("⟨") and "form" not in roles
        return role in (FIXED, "notation")

    def _check_letters(self, line: int, roles: Mapping[str, str]) -> None:
        texts = (roles.get(role, "") for role in (*_NEEDED, "ipa", "segments"))
        for fault in once_each(garbled(line, text) for text in texts):
            self.add(f"line {line}", f"{fault.message}.")
