"""How the command line words the options and commands that a message mentions."""

import re
import shlex

from lexidb.errors import LexidbError, Mention, Message, worded
from lexidb.readers.options import flag


def with_flags(message: str | BaseException) -> str:
    text = message.message if isinstance(message, LexidbError | Message) else str(message)
    return worded(text, _as_typed)


def _quoted(value: object) -> str:
    return shlex.quote(text) if re.search(r"""[\s'"$&;()]""", text := str(value)) else text


def _as_typed(mention: Mention) -> str:
    parts = list(map(_quoted, mention.arguments))
    for name, value in mention.options.items():
        if (name, value) == ("across_meanings", False):
            name, value = "within_meanings", None
        if isinstance(value, dict):
            value = [f"{key}={own}" for key, own in value.items()]
        for own in value if isinstance(value, list) else [value]:  # Its flag is repeated.
            parts += [flag(name)] if own is None or own is True else [flag(name), _quoted(own)]
    return f"`{' '.join(['lexidb', mention.name, *parts])}`" if mention.name else " ".join(parts)
