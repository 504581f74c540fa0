"""What a user can say about an unusual file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lexidb.errors import LexidbError, suggestion
from lexidb.lexicon.records import Notation
from lexidb.sounds.marks import CHOICES


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left at its default is worked out from the file."""

    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    """Which sheet of a workbook."""
    language: str | None = None
    """The language of a list that does not name it."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The header or letter of the column that has a role, such as {"meaning": "Bedeutung"}."""
    notation: Notation | None = None
    """What a plain column of forms, or a wide sheet, is written in."""
    profile: Path | None = None
    """An orthography profile, which turns forms into segments."""
    no_meanings: bool = False
    """Words may lack a meaning. Each then gets a placeholder of its own."""
    ignore: Sequence[str] = ()
    """The headers or letters of columns to leave out."""
    reading: int | None = None
    """Which of the readings to take that an unclear sheet was refused with, from 1."""
    layout: Path | None = None
    """A saved layout."""
    marks: Sequence[str] = ()
    """What marks stand for, as "accents=tone" or, for one language, "Ana:digits=sound"."""

    def given(self) -> list[str]:
        """The names of those that are not at their default."""
        return [name for name, value in vars(self).items() if value]


DEFAULTS = ReadOptions()


def flag(option: str) -> str:
    """An option's name on the command line."""
    return "--" + {"columns": "column"}.get(option, option).replace("_", "-")


def parse_mark(text: str) -> tuple[str, str, str]:
    """The language (empty for all), the mark and what it stands for."""
    language, _, setting = text.rpartition(":")
    mark, _, value = (part.strip().lower() for part in setting.partition("="))
    if mark not in CHOICES:
        raise LexidbError(
            f"--marks takes [LANGUAGE:]MARK=VALUE, and there is no mark {mark!r}."
            + suggestion(mark, CHOICES)
        )
    if value not in CHOICES[mark]:
        raise LexidbError(f"{mark} cannot be {value!r}.{suggestion(value, CHOICES[mark])}")
    return language.strip(), mark, value
