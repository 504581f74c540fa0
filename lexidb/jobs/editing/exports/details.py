"""The edits in an export's tables of languages and of meanings."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from lexidb.jobs.editing.exports.changes import Cells, is_same
from lexidb.jobs.editing.exports.held import Details
from lexidb.jobs.editing.exports.refusals import Refusals
from lexidb.lexicon.export_cells import CellTable
from lexidb.lexicon.names import header_key, name_key
from lexidb.readers.cells import clean, is_missing

NAME = "Name"
_CODES = {"glottocode": "glottocode", "concepticonid": "concepticon_id"}


def changed_details(
    kind: str,
    written: CellTable | None,
    table: CellTable,
    names: Collection[tuple[str | None, str]],
    refusals: Refusals,
) -> Details:
    """`names` has, for the file's words, the name that each was written with and its name now."""
    written = written or CellTable("", {NAME: []})
    own = {header_key(header): header for header in written.columns}
    table = table._replace(columns={own.get(header_key(h), h): c for h, c in table.columns.items()})
    earlier = {row[NAME]: row for row in map(written.row, range(written.size))}
    rows = [table.row(at) for at in range(table.size)]
    renamed = {new: old for old, new in names if old and old != new}
    used = {name_key(new) for _, new in names}
    matched, found = _earlier_names(rows, earlier, renamed, used), {}
    for at, row in enumerate(rows):
        name, where = matched.get(at) or clean(row[NAME]), f"{table.name}, line {table.lines[at]}"
        old = earlier.get(name, {NAME: name})
        cells = {header: x for header, x in row.items() if not is_same(old.get(header, ""), x)}
        in_words = {new for old_name, new in names if old_name == name} if NAME in cells else set()
        if not clean(row[NAME]):
            refusals.add(where, f"the {kind} has no name.")
        elif at not in matched and name in earlier:
            refusals.add(where, f"there is another row for {name!r}.")
        elif at not in matched and name_key(name) not in used:
            refusals.add(where, f"no word has the {kind} {name!r}. Add its words too.")
        elif in_words and in_words.isdisjoint([name, clean(row[NAME])]):
            refusals.add(where, f"this row has {row[NAME]!r}, and the words {min(in_words)!r}.")
        elif cells:
            found[kind, name] = cells
    for name in sorted((earlier.keys() - matched.values()) & {new for _, new in names}):
        cure = f"Put it back or, to delete the {kind}, delete the rows of its words too."
        refusals.add(table.name, f"the row of {name!r} is gone. {cure}")
    return found


def described(item: Any, cells: Cells) -> Any:
    """A language or a meaning, with the cells that were edited in its row."""
    headers, extra = {header_key(header): header for header in item.extra}, dict(item.extra)
    for header, cell in cells.items():
        key = header_key(header)
        if header == NAME:
            item = replace(item, name=clean(cell))
        elif hasattr(item, code := _CODES.get(key, "")):
            item = replace(item, **{code: None if is_missing(cell.strip()) else cell.strip()})
        else:
            extra[headers.get(key) or headers.get(key.removeprefix("source")) or header] = cell
    return replace(item, extra={header: cell for header, cell in extra.items() if cell.strip()})


def _earlier_names(
    rows: list[Cells], earlier: dict[str, Cells], renamed: Mapping[str, str], used: set[str]
) -> dict[int, str]:
    """By a row's name. If the words do not use that, by its other cells or else by its place."""
    loose, left = {name_key(name): name for name in earlier}, dict(earlier)

    def by_cells(at: int) -> str | None:
        def agreement(name: str) -> int:
            cells = ((h, cell) for h, cell in left[name].items() if cell and h != NAME)
            return sum(1 if is_same(cell, rows[at].get(h, "")) else -1 for h, cell in cells)

        if name_key(rows[at][NAME]) in used:
            return None
        if agreement(best := max(left, key=agreement)) > 0:
            return best
        return list(earlier)[at] if len(rows) == len(earlier) else None

    clues: tuple[Callable[[int], str | None], ...] = (
        lambda at: clean(rows[at][NAME]),
        lambda at: renamed.get(clean(rows[at][NAME])),
        lambda at: loose.get(name_key(rows[at][NAME])),
        by_cells,
    )
    names: dict[int, str] = {}
    for clue in clues:
        for at in range(len(rows)):
            if at not in names and left and (name := clue(at)) in left:
                names[at] = left.pop(name)[NAME]
    return names
