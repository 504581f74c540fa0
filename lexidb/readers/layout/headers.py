"""What the usual headers of word lists say about their columns."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from lexidb.errors import BadArgument, suggestion
from lexidb.lexicon.names import header_key
from lexidb.readers.cells import clean
from lexidb.readers.grid import letter

# Where a table has several headers for one role, the earliest here wins.
ROLES = {
    "id": "ID",
    "language": "DOCULECT LANGUAGE TAXON TAXA LANGUAGE_NAME LANGUAGE_ID VARIETY LECT DIALECT LANG "
    "LANGUAGES",
    "meaning": "CONCEPT MEANING GLOSS CONCEPTS MEANINGS PARAMETER_ID PARAMETER CONCEPT_NAME "
    "GLOSSES ENGLISH_GLOSS",
    "segments": "TOKENS SEGMENTS",
    "ipa": "IPA TRANSCRIPTION PHONETIC",
    "form": "FORM WORD COUNTERPART VALUE ORTHOGRAPHY SPELLING LEXEME FORMS",
    "cognates": "COGID COGNATESET_ID COGNACY COGNATE_CLASS COGNATE_SET COGNATE_ID",
    "partial": "COGIDS PARTIALIDS",
    "loan": "LOAN BORROWED LOANWORD BORROWING",
    "glottocode": "GLOTTOCODE GLOTTOLOG",
    "concepticon": "CONCEPTICON_ID",
}
WORD_ROLES = ("form", "ipa", "segments")

_REMARK = "notes?|notas|comments?|commentaires?|remarks?|remarques?|(?:an|be)merkung(?:en)?"
_REMARK += "|observa[ct]i[oó]n(?:e?s)?|coment[aá]rios?|catatan|примечани[ея]|комментари[ий]|备注"
_DETAIL = re.compile(
    rf"(?:.* )?(?:{_REMARK}|sources?|references?|gloss|translation|category|domain)"
    rf"|(?:{_REMARK}|concepticon|swadesh|glottocode|glottolog|audio|semantic)(?: .*)?"
    r"|pos|part ?of ?speech|word class|definition|concept|meaning|concepticonid|semanticfield"
    r"|übersetzung|traduction|traducción|tradução|terjemahan|перевод|quelle|fuente|источник"
    r"|iso(?: ?code)?|family|subgroup|latitude|longitude|location|page|date|speaker"
)
_LABELS = re.compile(
    r"(.*?)\s*(?:#|(?:^|[\s_])(?:cog(?:[\s_]?id|nacy)?|cognates?(?:[\s_]?(?:class|set|id))?))",
    re.IGNORECASE,
)


_KEYS = {
    role: [header_key(header) for header in headers.split()] for role, headers in ROLES.items()
}
_ROLE_OF = {name: role for role, names in _KEYS.items() for name in names}


def usual_role(header: str) -> str | None:
    return _ROLE_OF.get(header_key(header))


@lru_cache(maxsize=1 << 12)
def is_detail(header: str) -> bool:
    """Whether a header, such as `Ana notes` or `Source (Bek)`, names no language."""
    outside = re.sub(r"(?<=.)\(.*\)", " ", header.casefold())
    return _DETAIL.fullmatch(" ".join(re.findall(r"[^\W\d_]+", outside))) is not None


def is_remark(header: str) -> bool:
    return re.fullmatch(_REMARK, header.casefold()) is not None


@lru_cache(maxsize=1 << 12)
def labelled_language(header: str) -> str | None:
    """Whose labels a header such as `Ana #` is over: empty for a bare `#`, None for no labels."""
    found = _LABELS.fullmatch(header)
    return found and header_key(found[1])


def find_column(header: Sequence[str], name: str) -> int | None:
    """By its very header, else regardless of case."""
    cells, keys = list(map(clean, header)), list(map(header_key, header))
    if clean(name) in cells:
        return cells.index(clean(name))
    return keys.index(header_key(name)) if header_key(name) and header_key(name) in keys else None


def find_roles(header: Sequence[str], named: Mapping[str, int]) -> dict[str, int]:
    """The position of each role's column: the one that the user named, else a usual header."""
    keys, found = [header_key(cell) for cell in header], dict(named)
    for role, usual in _KEYS.items():
        free = [keys.index(k) for k in usual if k in keys and keys.index(k) not in found.values()]
        if free and role not in named:
            found[role] = free[0]
    return found


def count_known(cells: Sequence[str], named: Mapping[str, str]) -> int:
    """How many roles a row names; none unless one is that of languages, meanings or words."""
    roles = {usual_role(cell) for cell in cells} - {None}
    own = {role for role, name in named.items() if find_column(cells, name) is not None}
    return len(roles | own) if own or roles & {"language", "meaning", *WORD_ROLES} else 0


def check_roles(named: Mapping[str, str]) -> None:
    for role in named:
        if role not in ROLES:
            raise BadArgument(f"A column cannot have the role {role!r}.{suggestion(role, ROLES)}")


def place(column: int) -> str:
    return f"({letter(column)})"


def column_keys(header: Sequence[str]) -> list[str]:
    """A name for each column that holds when others are added: its header, else `Ana +1`.

    Columns before the first header go by their places: `(A)`.
    """
    keys: dict[str, None] = {}
    last, since = "", 0
    for column, name in enumerate(map(clean, header)):
        since += 1
        if name and name not in keys:
            last, since = name, 0
        name = f"{last} +{since}" if last and since else last or place(column)
        keys[name if name not in keys else f"{name} {place(column)}"] = None
    return list(keys)


def distinct(header: Sequence[str]) -> list[str]:
    """The headers, made distinct and not empty, to keep cells under."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell or f"column_{number}"
        names[f"{name}_{number}" if name in names else name] = None
        if len(names) < number:
            names[f"{name}_{number}_{number}"] = None
    return list(names)
