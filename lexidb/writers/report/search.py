"""The texts that the page's search looks through. The page folds a query in the same way."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from anyascii import anyascii

_ALIKE = dict.fromkeys("‘’‛ʻʼʽʾʿ`´′ꞌ", "'") | dict.fromkeys("‐‑‒–—―−", "-")
_PLAIN_IPA = {"ɡ": "g", "ʦ": "ts", "ʣ": "dz", "ʧ": "tʃ", "ʤ": "dʒ", "ʨ": "tɕ", "ʥ": "dʑ", "ː": ":"}
_LOWER = str.maketrans({"ß": "ss", "ς": "σ"} | _PLAIN_IPA)


def searchable(texts: Iterable[str]) -> str:
    """Each text without case or diacritics, and again in ASCII letters, between bars."""
    folded = ["".join(map(_folded, text)) for text in texts]
    typed = [anyascii(text).lower().replace("'", "") for text in folded]
    return f"|{'|'.join(dict.fromkeys(folded + typed))}|"


@cache
def _folded(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", _ALIKE.get(letter, letter)).lower().translate(_LOWER)
    return "".join(part for part in parts if not unicodedata.category(part).startswith("M"))
