"""What a user can say about an unusual file. An option is one field, and all else follows."""

# ruff: noqa: RUF009 - `_option` makes a field, and no shared default.

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from lexidb.errors import BadArgument, option, suggestion
from lexidb.lexicon.records import Notation
from lexidb.sounds.marks import CHOICES

_OWN_MODULES = "cldf dyen kessler lift wordsurv toolbox asjp asjp-table starling"
FORMATS = {x: x.replace("-", "_") for x in _OWN_MODULES.split()} | {
    "long": "table",
    "wide": "table",
}
"""Each with its module in `formats`. The first that recognises a file reads it."""


class OptionRules(NamedTuple):
    metavar: str | None
    help: str
    formats: str = ""
    """The formats that it applies to, between spaces, if that is not all."""
    of_layout: bool = False
    """Whether it has a part in the layout, which is found anew when it is given."""
    is_stored: bool = True
    """False if the stored layout already says all that it does."""
    in_update: bool = True
    """Whether it can be given for an edited file."""


def _option(metavar: str | None, help: str, default: Any = None, **rules: Any) -> Any:
    declared = {"rules": OptionRules(metavar, help, **rules)}
    if default == {}:
        return field(default_factory=dict, metadata=declared)
    return field(default=default, metadata=declared)


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left at its default is worked out from the file."""

    format: str | None = _option(
        "NAME", f"One of {', '.join(FORMATS)}.", of_layout=True, in_update=False
    )
    encoding: str | None = _option("NAME", "Such as cp1250. Default: UTF-8.")
    sheet: str | None = _option(
        "NAME", "Read only this sheet of a workbook.", formats="long wide starling", of_layout=True
    )
    language: str | None = _option(
        "NAME",
        "The language of a list that does not name it.",
        formats="long wide starling lift toolbox",
        of_layout=True,
        in_update=False,
    )
    columns: Mapping[str, str] = _option(
        "ROLE=HEADER",
        "Name a column, as in meaning=Bedeutung.",
        {},
        formats="long wide cldf toolbox",
        of_layout=True,
    )
    notation: Notation | None = _option(None, "What plain forms are written in.")
    profile: Path | None = _option("FILE", "An orthography profile.")
    no_meanings: bool = _option(
        None,
        "Accept words that have no meaning.",
        False,
        formats="long wide lift toolbox",
        of_layout=True,
        in_update=False,
    )
    ignore: Sequence[str] = _option(
        "HEADER",
        "Leave a column out.",
        (),
        formats="long wide starling cldf toolbox",
        of_layout=True,
    )
    reading: int | None = _option(
        "N",
        "Take this of the readings of an unclear sheet.",
        formats="long wide starling toolbox",
        of_layout=True,
        is_stored=False,
    )
    layout: Path | None = _option(
        "FILE", "A layout that `check` saved.", of_layout=True, is_stored=False
    )
    marks: Sequence[str] = _option(
        "[LANGUAGE:]MARK=VALUE", "Such as accents=tone or Ana:digits=sound.", ()
    )

    def given(self) -> dict[str, Any]:
        """Those that are not at their default."""
        return {name: value for name, value in vars(self).items() if value}


DEFAULTS = ReadOptions()
RULES: dict[str, OptionRules] = {own.name: own.metadata["rules"] for own in fields(ReadOptions)}
_FLAGS = {"columns": "--column", "path": "-o"}
"""Where the flag of any command is not named like its Python keyword."""


def flag(name: str, value: object = None) -> str:
    """An option's name on the command line, and in the notes that are stored."""
    typed = _FLAGS.get(name, "--" + name.replace("_", "-"))
    return typed if value is None else f"{typed} {value}"


def parse_mark(text: str) -> tuple[str, str, str]:
    """The language (empty for all), the mark and what it stands for."""
    language, _, setting = text.rpartition(":")
    mark, _, value = (part.strip().lower() for part in setting.partition("="))
    if mark not in CHOICES:
        raise BadArgument(
            f"{option('marks')} takes [LANGUAGE:]MARK=VALUE, and there is no mark {mark!r}."
            + suggestion(mark, CHOICES)
        )
    if value not in CHOICES[mark]:
        raise BadArgument(f"{mark} cannot be {value!r}.{suggestion(value, CHOICES[mark])}")
    return language.strip(), mark, value
