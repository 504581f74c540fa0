"""Which of the languages under evaluation a model was trained on."""

import re
from collections.abc import Iterable, Mapping

_QUALIFIERS = {"list", "mod", "modern", "standard"}


def seen_in_training(languages: Iterable[str], trained_on: Mapping[str, list[str]]) -> list[str]:
    """Languages go by name, in any dataset. "English" is "English ST", but not "Old English"."""
    trained = [_names(name) for names in trained_on.values() for name in names]
    full, bare = {name for name, _ in trained}, {name for _, name in trained}
    return [
        language
        for language in languages
        if _names(language)[0] in full | bare or _names(language)[1] in full
    ]


def _names(language: str) -> tuple[str, str]:
    """The name in lower case, and the same without the words that only tell two lists apart."""
    words = re.findall(r"[^\W_]+", language.casefold()) or [language]
    bare = [word for word in words if len(word) > 2 and word not in _QUALIFIERS]
    return "".join(words), "".join(bare or words)
