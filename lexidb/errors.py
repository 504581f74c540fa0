"""The error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class LexidbError(Exception):
    """A mistake that the user can put right. The message names the cause and, if any, the cure."""


def suggestion(given: str, known: Iterable[str]) -> str:
    """A sentence to end an error with: what the user may have meant, or what there is."""
    names = {name.casefold(): name for name in sorted(known)}
    wanted = given.casefold()
    close = [n for n in names if wanted and wanted in n] or get_close_matches(wanted, names)
    if close:
        return " Did you mean {}?".format(" or ".join(repr(names[n]) for n in close[:4]))
    listed = ", ".join(list(names.values())[:12]) + (", ..." if len(names) > 12 else "")
    return f" The choices are: {listed}." if names else ""


class OtherModel(LexidbError):
    """A model is stored or named that this release cannot compute with."""


class NeedsOption(LexidbError):
    """A file can be read only with an option for reading, which the message names."""
