"""How the command line words the options and commands that a message mentions."""

from lexidb.errors import LexidbError, Mention, worded

_FLAGS = {"columns": "column"}
"""Where a flag is not named like its Python keyword."""


def flag(option: str) -> str:
    return "--" + _FLAGS.get(option, option).replace("_", "-")


def with_flags(message: str | BaseException) -> str:
    text = message.message if isinstance(message, LexidbError) else str(message)
    return worded(text, _as_typed)


def _as_typed(mention: Mention) -> str:
    parts = list(map(str, mention.arguments))
    for name, value in mention.options.items():
        parts += [flag(name)] if value is None or value is True else [flag(name), str(value)]
    return f"`{' '.join(['lexidb', mention.name, *parts])}`" if mention.name else " ".join(parts)
