"""What the columns of a wide sheet hold, and whether it is a wide sheet at all."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from lexidb.errors import LexidbError
from lexidb.readers.cells import is_missing
from lexidb.readers.headers import key
from lexidb.readers.source import Source
from lexidb.readers.table import Table

_REMARK = "notes?|notas|comments?|commentaires?|remarks?|remarques?|(?:an|be)merkung(?:en)?"
_DETAIL = re.compile(
    rf"|(?:.* )?(?:{_REMARK}|sources?|references?|gloss|translation|category|domain)(?: \d+)?"
    rf"|(?:{_REMARK}|concepticon|swadesh|glottocode|glottolog|audio|semantic)(?: .*)?"
    r"|pos|part ?of ?speech|word class|definition|concept|meaning|concepticonid|semanticfield"
    r"|iso(?: ?(?:code|639.*))?|family|subgroup|latitude|longitude|location|page|date|speaker"
)
_ABOUT_MEANING = re.compile("^$|gloss|translation|definition|concept|swadesh")
_NUMBERING = ("id", "no", "nr", "num", "number")  # The first two are also codes of languages.
_NUMBER = re.compile(r"[\d\s.,?-]*")
_LABELS = re.compile(
    r"(.*?)\s*(?:#|(?:^|[\s_])(?:cog(?:[\s_]?id|nacy)?|cognates?(?:[\s_]?(?:class|set|id))?))",
    re.IGNORECASE,
)
_GLOSSES = re.compile(
    "i|we|all|one|two|three|water|fire|sun|moon|stone|tree|dog|fish|bird|louse|blood|bone|egg"
    "|head|hair|eye|ear|nose|mouth|tooth|hand|foot|eat|drink|die|night|mother|father|ashes"
)
"""Most lists have several of these meanings, which shows which way round a sheet is."""

Column = Sequence[str]


@dataclass
class Layout:
    heading: int
    """The column that says what each row is."""
    words: dict[int, int | None]
    """The columns of words, each with its column of labels."""
    others: list[int]
    transposed: bool


def is_detail(header: str) -> bool:
    """Whether a header, such as `Ana notes` or `Source (Bek)`, names no language."""
    outside = re.sub(r"(?<=.)\(.*\)", " ", header.casefold())
    return _DETAIL.fullmatch(" ".join(re.findall(r"[^\W_]+", outside))) is not None


def has_labels_by_language(header: Sequence[str]) -> bool:
    return sum(1 for name in header if _LABELS.fullmatch(name)) > 1


def find_layout(source: Source, table: Table) -> Layout:
    header, roles = table.header, table.roles
    columns = list(zip(*(row.cells for row in table.rows), strict=True))
    if not columns:
        return Layout(0, {}, [], False)
    wordy = [i for i, cells in enumerate(columns) if _holds_words(header[i], cells)]
    named = [roles[role] for role in ("meaning", "language", "form") if role in roles]
    heading = (named or _could_head(header, wordy) or wordy or [0])[0]
    across, down = _glosses(header), _glosses(columns[heading])
    transposed = "meaning" not in roles and (
        across >= down if "language" in roles else across > max(1, down)
    )
    only = key(source.options.language or "")
    words = [
        i
        for i in wordy
        if i != heading
        and not _LABELS.fullmatch(header[i])
        and (key(header[i]) == only if only else not is_detail(header[i]))
    ]
    if not words:
        _refuse(source, table)
    if source.options.format != "wide" and not only:
        words = _checked(source, table, columns, heading, words, transposed)
    labelled = _label_columns(header, words)
    taken = {heading, *words, *labelled.values()}
    others = [i for i, cells in enumerate(columns) if i not in taken and "".join(cells).strip()]
    return Layout(heading, labelled, others, transposed)


def _holds_words(header: str, cells: Column) -> bool:
    if key(header) in _NUMBERING and any(map(str.isdigit, "".join(cells))):
        return False
    return not all(map(_NUMBER.fullmatch, cells))


def _could_head(header: Sequence[str], wordy: Sequence[int]) -> list[int]:
    """The columns that are neither notes, nor labels, nor a language that has labels."""
    return [
        i
        for i, labels in _label_columns(header, wordy).items()
        if labels is None
        and not _LABELS.fullmatch(header[i])
        and (not is_detail(header[i]) or _ABOUT_MEANING.search(key(header[i])))
    ]


def _glosses(cells: Iterable[str]) -> int:
    return sum(1 for name in set(map(key, cells)) if _GLOSSES.fullmatch(name))


def _label_columns(header: Sequence[str], words: Sequence[int]) -> dict[int, int | None]:
    """A language's labels are in the next column, `Ana #` or just `#`; or in any `Ana #`."""
    owners = {i: key(m[1]) for i, name in enumerate(header) if (m := _LABELS.fullmatch(name))}
    named = {owner: i for i, owner in owners.items()}
    return {
        i: i + 1 if owners.get(i + 1) in ("", key(header[i])) else named.get(key(header[i]))
        for i in words
    }


def _checked(
    source: Source,
    table: Table,
    columns: Sequence[Column],
    heading: int,
    words: list[int],
    transposed: bool,
) -> list[int]:
    """The columns that are words, unless the table is something else under unknown headers."""
    headings = [cell.strip() for cell in columns[heading]]
    filled = list(filter(None, headings))
    repeats = len(filled) / max(1, len(set(filled)))
    uses = {i: _uses(headings, columns[i]) for i in words}
    if transposed:
        is_long = repeats >= 1.25 and not _glosses(table.header)
    else:
        recurs = any(sum(counts) >= 1.25 * len(counts) > 0 for counts in uses.values())
        is_long = repeats >= 4 or (repeats >= 1.25 and recurs)
    if is_long:
        _refuse(source, table, "Its rows repeat their headings, as with a row for each word. ")
    names = [key(table.header[i]) for i in (heading, *words)]
    if names[0] in names[1:] or 2 * len(set(names[1:])) <= len(words):
        _refuse(source, table, "They repeat: one row must name all the languages. ")
    if not transposed and not table.roles and _glosses(table.header[heading : heading + 2]):
        _refuse(source, table, "They look like words: add a row of headers above them. ")
    languages = [i for i in words if transposed or not _are_classes(uses[i])]
    if "meaning" not in table.roles and len(languages) < min(2, len(words) + (not table.roles)):
        _refuse(source, table)
    return languages or words


def _uses(headings: Column, cells: Column) -> list[int]:
    """Under how many headings each of a column's cells occurs."""
    pairs = {(a, b.strip()) for a, b in zip(headings, cells, strict=True) if not is_missing(b)}
    return list(Counter(cell for heading, cell in pairs if heading).values())


def _are_classes(uses: list[int]) -> bool:
    """No language makes do with a few words for all its meanings, as word classes or names do."""
    return sum(uses) >= 4 * len(uses) and 10 * uses.count(1) < sum(uses)


def _refuse(source: Source, table: Table, reason: str = "") -> NoReturn:
    headers = ", ".join(repr(name[:40]) for name in table.header[:12])
    raise LexidbError(
        f"Cannot tell the columns of {source.name} from its headers: {headers}. {reason}For a row "
        "a word, give --column language=HEADER --column meaning=HEADER --column form=HEADER; for "
        "one language's list, --language NAME; for a column a language, --format wide."
    )
