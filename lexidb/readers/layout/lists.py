"""Workbooks with a sheet for each language, or for each meaning, which its tab names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lexidb.lexicon.names import header_key
from lexidb.readers.layout.headers import find_roles
from lexidb.readers.layout.long import LongTable, header_row
from lexidb.readers.layout.model import SHEET, SheetLayout
from lexidb.readers.layout.named_columns import NoSuchColumn
from lexidb.readers.layout.sheet import Sheet, plausible
from lexidb.readers.layout.weighing import Candidate


def find_lists(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Those of the sheets that are such lists, which get that reading for their candidates."""
    sheets = [
        sheet
        for sheet in sheets
        if (sheet.candidates or not isinstance(sheet.failure, NoSuchColumn))
        and sheet.asked.allows("words")
    ]
    # A sheet with labels beside several languages is a wide table, and so are those like it.
    wide = [
        own
        for x in sheets
        for own in x.candidates[:1]
        if list(own.table.columns.values()).count("labels") > 1
    ]
    sheets = [
        x for x in sheets if not any(own.shares_names(y) for own in wide for y in x.candidates[:1])
    ]
    found: dict[Sheet, list[Candidate]] = {}
    for group in _alike(sheets):
        table = LongTable([sheet.top for sheet in group], group[0].asked)
        together = plausible(list(table.propose()))
        if together and 2 * sum(_beats(together[0], x) for x in group) > len(group):
            for sheet in group:
                found[sheet] = [replace(x, table=table.table_of(sheet.grid, x)) for x in together]
    model = next((own[0].table for own in found.values()), None)
    alone = {sheet: _alone(sheet, model) for sheet in sheets if sheet not in found}
    alone = {sheet: own for sheet, own in alone.items() if own and _beats(own[0], sheet)}
    lists = found | alone
    for sheet, own in alone.items():
        if any(own[0].shares_names(other[0]) for other in lists.values() if other is not own):
            found[sheet] = own
    for sheet, own in found.items():
        sheet.candidates = sheet.candidates if sheet.is_known else own
    return list(found)


def _alike(sheets: Sequence[Sheet]) -> Iterator[list[Sheet]]:
    """Sheets of one width with the same header, apart from their own names; or with none alike."""
    widths = defaultdict(list)
    for sheet in sheets:
        widths[sheet.grid.width].append(sheet)
    for group in widths.values():
        headers = {
            sheet: tuple(
                header_key(x).replace(header_key(sheet.grid.name), "")
                for x in header_row(sheet.grid).cells
            )
            for sheet in group
        }
        usual, count = Counter(headers.values()).most_common(1)[0]
        if group[1:]:
            yield [sheet for sheet in group if headers[sheet] == usual or count == 1]


def _alone(sheet: Sheet, model: SheetLayout | None) -> list[Candidate]:
    """As the list of the language on its tab. Headers mean what they do on the other sheets."""
    header = [cell.strip() for cell in header_row(sheet.grid).cells]
    if "language" in find_roles(header, sheet.asked.columns):
        return []
    roles = zip(header, model.roles(header), strict=True) if model else ()
    known = {
        role: header.index(name)
        for name, role in roles
        if name and role in ("meaning", "form", "cognates")
    }
    asked = replace(sheet.asked, language=sheet.grid.name, columns=known | sheet.asked.columns)
    return [
        replace(x, table=replace(x.table, columns={**x.table.columns, SHEET: "language"}))
        for x in plausible(list(LongTable([sheet.top], asked).propose()))
    ]


def _beats(as_list: Candidate, sheet: Sheet) -> bool:
    """Whether a sheet's own reading, if it has one, holds no more words than the list."""
    if sheet.is_known or not sheet.candidates:
        return True
    own = sheet.candidates[0]
    if own.table.rows == "words":
        return as_list.weight > own.weight
    if own.weight > 25 + as_list.weight:
        return False
    across = own.languages if own.table.rows == "meanings" else own.meanings
    return not as_list.unread and (len(across) < 4 or own.weight < as_list.weight / 2)
