"""Warnings of what looks like cognate judgements in a table, but is not read as such."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from lexidb.lexicon.names import listed
from lexidb.lexicon.records import UNUSED, Note
from lexidb.readers.delimited import Row
from lexidb.readers.entry import Entries
from lexidb.readers.grid import Worksheet, letter
from lexidb.readers.layout import judgements
from lexidb.readers.layout.blocks import Block
from lexidb.readers.layout.contents import LABELS, Line, spread
from lexidb.readers.layout.likeness import are_counted, by_label, by_meaning
from lexidb.readers.layout.model import KEPT, NOTE, Rows

_OF_EXPORTS = ("GOLD_", "SOURCE_", "LEXIDB_", "Cognate_")
BY_LAYOUT = "correct the layout that `lexidb check --save-layout FILE` writes, and give --layout."


def in_long_table(
    header: Row, roles: Sequence[str], rows: Sequence[Row], entries: Entries
) -> Iterator[Note]:
    has_labels = "cognates" in roles or "partial" in roles
    found, sample = [], spread(rows, 300)
    for column, name in enumerate(map(str.strip, header.cells)):
        if roles[column] not in (KEPT, "") or (has_labels and name.startswith(_OF_EXPORTS)):
            continue
        cells = [row.cells[column] for row in sample]
        if judgements.is_headed_as_judgements(name, cells):
            is_unused = not (has_labels and _agrees(column, entries))
        else:
            is_unused = (
                not has_labels
                and Line(cells).share(*LABELS) > 0.8
                and _counts_sets(column, entries)
            )
        if is_unused:
            found.append(name or letter(column))
    if found:
        yield _of_columns(header, found, f'give --column "cognates={found[0]}".')


def in_wide_table(header: Row, roles: Sequence[str], rows: Sequence[Row]) -> Iterator[Note]:
    sample = spread(rows, 300)
    kept = [i for i, role in enumerate(roles) if role in (KEPT, NOTE, "")]
    lines = {i: Line([row.cells[i] for row in sample]) for i in kept}
    first = roles.index("words") if "words" in roles else len(roles)
    marks = [i for i, line in lines.items() if i > first and line.share(*LABELS) > 0.8]
    marks = [i for i in marks if 2 * len(lines[i].values) <= max(12, len(lines[i]))]
    is_one_each = len(marks) >= max(2, roles.count("words") / 2) and "labels" not in roles
    found = [
        header.cells[i].strip() or letter(i)
        for i, line in lines.items()
        if (is_one_each and i in marks)
        or judgements.is_headed_as_judgements(header.cells[i].strip(), line.cells)
        or judgements.count_classes(line)
    ]
    if found:
        yield _of_columns(header, found, BY_LAYOUT)


def in_sets(
    block: Block, names: Sequence[str], roles: Sequence[str], rows: Rows, heading: int
) -> Iterator[Note]:
    if judgements.find_sets(block, names, roles, rows, heading)[0] != "no":
        message = (
            f"Each {'row' if rows == 'meanings' else 'column'} may be a cognate set, but is not "
            "read as one. If it is, put `sets = true` in the layout that `lexidb check "
            "--save-layout FILE` writes, and give --layout."
        )
        yield Note(block.header.line, UNUSED, message)


def in_rows(rows: Sequence[Row]) -> Iterator[Note]:
    if rows:
        message = f"{len(rows):,} row(s) look like cognate labels, but no set is made from them."
        yield Note(rows[0].line, UNUSED, f"{message} If sets are meant, {BY_LAYOUT}")


def in_other_sheets(grids: Sequence[Worksheet]) -> Iterator[Note]:
    for grid in grids:
        cells = Line([cell for row in spread(grid.rows, 60) for cell in spread(row.cells, 30)])
        is_table = len(grid.rows) > 4 and grid.width > 3
        if "cognat" in grid.name.casefold() or (
            is_table and cells.share(*LABELS) > 0.6 and 4 * len(cells.values) < len(cells)
        ):
            message = f"The sheet {grid.name!r} looks like cognate judgements, but is not read."
            yield Note(None, UNUSED, f"{message} If it holds them, {BY_LAYOUT}")


def _agrees(column: int, entries: Entries) -> bool:
    """Whether the cells only name the sets that the labels make, as a second numbering does."""
    rows = zip(entries.meaning[:3000], entries.label, entries.row, strict=False)
    both = {(meaning, label, row[column]) for meaning, label, row in rows if row[column].strip()}
    return all(len({(x[0], x[side]) for x in both}) >= 0.98 * len(both) for side in (1, 2))


def _counts_sets(column: int, entries: Entries) -> bool:
    """Whether the cells number the groups of each meaning's words."""
    cells = (row[column] for row in entries.row)
    meanings = by_meaning(zip(entries.meaning, entries.text, cells, strict=True))
    groups = [{label for _, label in own} - {""} for own in meanings]
    if len(set().union(*groups)) < 3:  # Close dialects may have one set for each meaning.
        same, different = by_label(meanings, with_zero=True)
        return len(same) > 4 and fmean(same) > max(0.45, fmean(different or [0]) + 0.2)
    return are_counted(meanings) and 2 * sum(len(x) > 1 for x in groups) > len(groups)


def _of_columns(header: Row, names: Sequence[str], cure: str) -> Note:
    what = f"The columns {listed(names)} look" if names[1:] else f"The column {names[0]} looks"
    message = f"{what} like cognate judgements, but no set is made from that."
    return Note(header.line, UNUSED, f"{message} If sets are meant, {cure}", header.text())
