"""Saying what a layout means, and why none could be chosen."""

from collections.abc import Iterator, Sequence

from lexidb.errors import NeedsOption, command, option
from lexidb.lexicon.names import listed
from lexidb.readers.cells import clean
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.header_rows import HEADER_WITHIN
from lexidb.readers.layout.headers import ROLES, WORD_ROLES, find_roles
from lexidb.readers.layout.model import IGNORE, KEPT, SheetLayout
from lexidb.readers.layout.weighing import Candidate

_SHOWN = 4
_PARTS = {
    "words": "words",
    "synonyms": "synonyms for the column before",
    "ipa": "transcriptions of the column before",
    "gloss": "each language's own glosses",
    "loan": "marks of loans",
    "note": "further cells that are kept with each word",
    "label strings": "strings with a cognate class for each language",
    "labels": "cognate labels",
    "next labels": "cognate labels of the next column",
    "row labels": "the cognate label of each row",
    "concepticon": "Concepticon IDs",
    "glottocode": "Glottocodes",
}


def describe(table: SheetLayout) -> Iterator[str]:
    """In sentences."""
    columns: dict[str, list[str]] = {}
    for name, role in table.columns.items():
        columns.setdefault(role, []).append(name)
    where = f"In the sheet {table.sheet!r}, a" if table.sheet else "A"
    header = f"line {table.header} is the header" if table.header else "there is no header"
    more = f", with {table.subheaders} more below it" if table.subheaders else ""
    yield f"{where} row is a {table.rows.removesuffix('s')}; {header}{more}."
    if table.rows == "words":
        named = (f"{role} = {columns[role][0]}" for role in ROLES if role in columns)
        yield f"Columns: {', '.join(named)}."
    else:
        heading = table.rows.removesuffix("s")
        if heading in columns:
            yield f"Column {_some(columns[heading])} holds the {table.rows}."
        else:
            yield "Each word has the meaning that stands beside it."
        for role, part in _PARTS.items():
            if role in columns:
                yield f"Columns of {part}: {_some(columns[role])}."
    if table.sets:
        yield f"Each {'row' if table.rows == 'meanings' else 'column'} is one cognate set."
    if table.label_rows:
        yield "A row of cognate labels follows each row of words."
    if table.label_sheet:
        yield f"The sheet {table.label_sheet!r} has the cognate labels."
    if KEPT in columns:
        yield f"Other columns are only kept: {_some(columns[KEPT], 40)}."
    if IGNORE in columns:
        yield f"Ignored: {_some(columns[IGNORE], 40)}."


def unclear(name: str, candidates: Sequence[Candidate]) -> NeedsOption:
    doubts = list(dict.fromkeys(candidate.doubt for candidate in candidates if candidate.doubt))
    what = ", or ".join(doubts) if doubts else "how it is laid out"
    lines = [f"Cannot import {name}: its content does not settle {what}. Pick a reading."]
    for number, candidate in enumerate(candidates, 1):
        lines += ["", option("reading", number), *(f"  {x}" for x in describe(candidate.table))]
        lines += (f"    {row}" for row in _preview(candidate))
    lines.append("")
    lines.append(
        "If none is right, see that the sheet has a row of headers; or name columns with "
        f"{option('columns', {'ROLE': 'HEADER'})} or {option('ignore', ['HEADER'])}; or edit "
        f"the file that {command('check', reading=1, save_layout='FILE')} writes, "
        f"and give it with {option('layout')}."
    )
    return NeedsOption("\n".join(lines))


def unreadable(name: str, grid: Worksheet) -> NeedsOption:
    header = max(
        grid.rows[:HEADER_WITHIN], key=lambda row: (len(find_roles(row.cells, {})), row.filled())
    )
    roles = find_roles(header.cells, {}).keys()
    names = _some([clean(cell)[:40] for cell in header.cells if cell.strip()])
    if header is grid.rows[-1] and len(roles) > 1:
        return NeedsOption(f"{name} holds no words: nothing follows its header, {names}.")
    if roles & set(WORD_ROLES) and not roles >= {"language", "meaning"}:
        role = "meaning" if "meaning" not in roles else "language"
        cause = f"{name} has no {role} column, such as {', '.join(ROLES[role].split()[:2])}"
    else:
        cause = f"Cannot tell the languages, meanings and words of {name}"
    columns = option("columns", dict.fromkeys(("language", "meaning", "form"), "HEADER"))
    return NeedsOption(
        f"{cause}. Line {header.line} reads {names}. For a row a word, give {columns}; for one "
        f"language's list, {option('language', 'NAME')}; for a column a language, add a row of "
        f"headers that names them, or give {option('format', 'wide')}."
    )


def _preview(candidate: Candidate) -> list[str]:
    """The top of the sheet as a reading has it: meanings down, and languages across."""
    words = {slot[:2]: slot.text for slot in reversed(candidate.slots)}
    languages = list(dict.fromkeys(slot.language for slot in candidate.slots))[:_SHOWN]
    meanings = list(dict.fromkeys(slot.meaning for slot in candidate.slots))[:_SHOWN]
    rows = [["MEANING", *languages]]
    rows += [[meaning, *(words.get((x, meaning), "") for x in languages)] for meaning in meanings]
    return ["".join(f"{clean(cell)[:16]:18}" for cell in row).rstrip() for row in rows]


def _some(names: Sequence[str], most: int = 12) -> str:
    return listed(list(map(repr, names)), most)
