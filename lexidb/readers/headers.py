"""What the headers of a table say about its columns."""

import re
from collections.abc import Mapping, Sequence

from lexidb.errors import LexidbError, suggestion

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


def key(header: str) -> str:
    """A header regardless of case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", header).casefold()


_KEYS = {role: [key(header) for header in headers.split()] for role, headers in ROLES.items()}


def find_roles(header: Sequence[str], named: Mapping[str, str]) -> dict[str, int]:
    """The position of each role's column: the one that the user named, else a usual header."""
    keys = [key(cell) for cell in header]
    found = {}
    for role, name in named.items():
        if role not in ROLES:
            raise LexidbError(f"A column cannot have the role {role!r}.{suggestion(role, ROLES)}")
        if name.strip() in header:
            found[role] = header.index(name.strip())
        elif key(name) and key(name) in keys:
            found[role] = keys.index(key(name))
    for role, usual in _KEYS.items():
        free = [keys.index(k) for k in usual if k in keys and keys.index(k) not in found.values()]
        if free and role not in named:
            found[role] = free[0]
    return found


def distinct(header: Sequence[str]) -> list[str]:
    """The headers, made distinct and not empty, to keep cells under."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell or f"column_{number}"
        names[f"{name}_{number}" if name in names else name] = None
        if len(names) < number:
            names[f"{name}_{number}_{number}"] = None
    return list(names)
