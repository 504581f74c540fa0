"""The errors that users are meant to see. Their types tell a program what kind of thing is wrong.

A message never spells out an option or a command. It names them with `option` and `command`, and
each face words those for its own users: Python by `str`, the command line with its flags.
"""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use.
_MENTION = re.compile(f"{_OPEN}([ -~]+){_CLOSE}")
_FUNCTIONS = {"import": "import_file", "list": "Project.list", "db upgrade": "Database.upgrade"}
"""Where a command's function has another name."""


class Mention(NamedTuple):
    """A command with its arguments and options or, if it has no name, just an option."""

    name: str
    arguments: list[Any]
    options: dict[str, Any]
    """By their Python names. The value is None where only the option itself is meant."""


def option(name: str, value: object = None) -> str:
    """For use in a message. The command line words `option("keep_every", 2)` as --keep-every 2."""
    return command("", **{name: value})


def command(name: str, /, *arguments: object, **options: object) -> str:
    """For use in a message. The command line words `command("resume", 3)` as `lexidb resume 3`."""
    return _OPEN + json.dumps(Mention(name, list(arguments), options), default=str) + _CLOSE


def _in_python(mention: Mention) -> str:
    keywords = [f"{k}=" + repr(v) * (v is not None) for k, v in mention.options.items()]
    if not mention.name:
        return f"`{keywords[0].removesuffix('=')}`"
    function = _FUNCTIONS.get(mention.name, mention.name)
    return f"`{function}({', '.join([*map(repr, mention.arguments), *keywords])})`"


def worded(text: str, wording: Callable[[Mention], str] = _in_python) -> str:
    def replace(found: re.Match[str]) -> str:
        try:
            return wording(Mention(*json.loads(found[1])))
        except (ValueError, TypeError, AttributeError, IndexError, RecursionError):
            return found[0]  # It is a user's own text.

    return _MENTION.sub(replace, text)


class Message(str):
    """A remark that mentions options or commands. As a text, it is worded for Python."""

    message: str

    def __new__(cls, message: str) -> "Message":
        own = super().__new__(cls, worded(message))
        own.message = message
        return own


class LexidbError(Exception):
    """A mistake that the user can put right. The message names the cause and, if any, the cure."""

    @property
    def message(self) -> str:
        """Not yet worded for any face, so that it can be part of another message."""
        return str(self.args[0])

    def __str__(self) -> str:
        return worded(self.message)


class NotFound(LexidbError):
    """There is no such file, dataset, revision, run, model, language, meaning, word or set."""


class AlreadyExists(LexidbError):
    """A name or a path is taken, and what has it would be lost."""


class BadArgument(LexidbError):
    """An argument or option has a value that it cannot take, or does not go with another."""


class BadFile(LexidbError):
    """A file cannot be read, or holds something other than what was asked for."""


class Mistake(NamedTuple):
    line: int
    text: str


class BadLaws(BadFile):
    """Some lines of a file of sound laws are wrong."""

    def __init__(self, name: str, mistakes: Sequence[Mistake]) -> None:
        super().__init__(name, mistakes)
        self.mistakes = mistakes

    @property
    def message(self) -> str:
        return "\n".join(f"{self.args[0]}, line {line}: {text}" for line, text in self.mistakes)


class NeedsOption(BadFile):
    """A file can be read only with an option for reading, which the message names."""


class NeedsChoice(LexidbError):
    """An edited file could be meant in two ways. The message names the options that say which."""


class Unsuitable(LexidbError):
    """The dataset, run or model exists, but lacks what the job needs."""


class OtherModel(Unsuitable):
    """A model is stored or named that this release cannot compute with."""


class OverLimit(LexidbError):
    """The input is past one of the stated limits."""


class Conflict(LexidbError):
    """Someone else's work is in the way. Nothing was stored."""


class StaleRevision(Conflict):
    """The dataset is not at the revision that a change expected."""

    def __init__(self, dataset: str, expected: int, newest: int) -> None:
        super().__init__(dataset, expected, newest)
        self.expected, self.newest = expected, newest

    @property
    def message(self) -> str:
        return (
            f"{self.args[0]} is at revision {self.newest}, and this change was made for revision "
            f"{self.expected}, so nothing was stored. Look at what has changed, and make it again."
        )


class Overtaken(StaleRevision):
    """The words that a change relies on have been changed since the revision that it saw."""

    def __init__(self, dataset: str, expected: int, newest: int, changes: Sequence[str]) -> None:
        super().__init__(dataset, expected, newest)
        self.args, self.changes = (*self.args, changes), changes

    @property
    def message(self) -> str:
        lines = [
            f"Your change was not stored, because it clashes with what has been done to "
            f"{self.args[0]} since you saw it at revision {self.expected}:",
            *(f"  {change}" for change in self.changes),
        ]
        return "\n".join(lines)


class Clash(NamedTuple):
    what: str
    field: str
    in_dataset: str
    in_file: str
    """Both are worded to stand in a sentence."""
    why: str = ""


class Clashing(Conflict):
    """A file and its dataset have changed the same things in different ways."""

    def __init__(self, message: str, clashes: Sequence[Clash]) -> None:
        super().__init__(message, clashes)
        self.clashes = clashes


class NotInstalled(LexidbError):
    """The job needs an extra that is not installed."""


class OutOfReach(LexidbError):
    """A file cannot be written, or another computer does not answer."""


class DatabaseError(LexidbError):
    """The database failed: it is out of reach, full, damaged or not ours to write."""


def suggestion(given: str, known: Iterable[str]) -> str:
    """A sentence to end an error with: what the user may have meant, or what there is."""
    names = {name.casefold(): name for name in sorted(known)}
    wanted = given.casefold()
    close = [n for n in names if wanted and wanted in n] or get_close_matches(wanted, names)
    if close:
        return " Did you mean {}?".format(" or ".join(repr(names[n]) for n in close[:4]))
    listed = ", ".join(list(names.values())[:12]) + (", ..." if len(names) > 12 else "")
    return f" The choices are: {listed}." if names else ""
