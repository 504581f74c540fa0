"""When two names are the same name, and finding the names that a user gives."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count

from lexidb.errors import BadArgument, NotFound, suggestion
from lexidb.lexicon.records import Language

Names = str | Sequence[str] | None
"""A list of names, or one text with commas between them."""

_TYPEWRITER = str.maketrans("’‘ʼ“”‐–—_", "'''\"\"--- ")


def name_key(name: str) -> str:
    """What is left without letter case, spacing, typographic quotes and dashes or a full stop."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_TYPEWRITER)
    return "".join(folded.split()).removesuffix(".")


@lru_cache(maxsize=1 << 12)
def header_key(header: str) -> str:
    """In a header, punctuation makes no difference either."""
    return re.sub(r"[\W_]+", "", header).casefold()


def sort_key(text: str) -> str:
    """For alphabetical order, in which case, diacritics and marks such as * do not count."""
    return "".join(x for x in unicodedata.normalize("NFD", text.casefold()) if x.isalnum())


def choose_languages(given: Names, known: Iterable[Language]) -> list[str]:
    """By name or Glottocode. A Glottocode means every language that has it."""
    codes = {language.name: language.glottocode for language in known}
    return choose_names(given, codes, "language", codes)


def choose_names(
    given: Names, known: Iterable[str], what: str, codes: Mapping[str, str | None] | None = None
) -> list[str]:
    """The known names that `given` means, in their own order. Case and spacing do not matter."""
    known = list(known)
    if given is None:
        return known
    chosen = set(in_given_order(given, known, what, codes))
    return [name for name in known if name in chosen]


def in_given_order(
    given: str | Iterable[str],
    known: Collection[str],
    what: str,
    codes: Mapping[str, str | None] | None = None,
) -> list[str]:
    loose: dict[str, list[str]] = {}
    for name in known:
        loose.setdefault(name_key(name), []).append(name)
    parts = given.split(",") if isinstance(given, str) else list(given)
    chosen: list[str] = []
    while parts:
        # A name may hold commas itself, so the longest one that fits is taken.
        spans = range(len(parts), 0, -1) if isinstance(given, str) else [1]
        length = next((n for n in spans if name_key(",".join(parts[:n])) in loose), 1)
        name, parts = ",".join(parts[:length]).strip(), parts[length:]
        matches = [name] if name in known else loose.get(name_key(name), [])
        if not matches and codes:
            coded = [
                own for own, code in codes.items() if code and name_key(code) == name_key(name)
            ]
            if coded:
                chosen += coded
                continue
        if name and len(matches) != 1:
            raise NotFound(f"There is no {what} {name!r}.{suggestion(name, known)}")
        chosen += matches
    if not chosen:
        raise BadArgument(f"Name at least one {what}.")
    return list(dict.fromkeys(chosen))


def unused_name(name: str, taken: Container[str]) -> str:
    """The name itself, else `name-2`, and so on."""
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def distinct_columns(columns: Sequence[str]) -> list[str]:
    """A name that comes again gets its place: `form`, `form_2`."""
    names: list[str] = []
    for place, name in enumerate(columns, 1):
        names.append(unused_name(f"{name}_{place}", {*names, *columns}) if name in names else name)
    return names


def last_number(names: Iterable[str]) -> int:
    """The highest of the names that are whole numbers, or 0."""
    return max((int(name) for name in names if name.isdecimal() and len(name) < 19), default=0)


def listed(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
