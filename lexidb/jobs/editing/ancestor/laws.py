"""Storing sound laws with their dataset."""

from dataclasses import dataclass
from pathlib import Path

from lexidb.errors import OverLimit
from lexidb.history.laws.parsing import MOST_CHARACTERS, parse_laws
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.law_texts import named_laws
from lexidb.lexicon.statements import LAWS


@dataclass(frozen=True)
class SetLaws:
    text: str
    """It takes the place of all the dataset's laws."""
    is_draft: bool = False
    """A draft is stored even if it has mistakes."""

    def apply(self, loaded: Loaded) -> str:
        if not self.is_draft:
            parse_laws(self.text)
        if len(self.text) > MOST_CHARACTERS:
            raise OverLimit(f"The laws may have at most {MOST_CHARACTERS:,} characters.")
        text = self.text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\x01")
        loaded.stated[LAWS] = text.rstrip()
        return "Change the sound laws" if loaded.stated[LAWS] else "Remove the sound laws"


@dataclass(frozen=True)
class TakeLaws:
    source: str | Path | int
    """A file, or a run that has laws."""

    def apply(self, loaded: Loaded) -> str:
        name, text = named_laws(loaded.connection, self.source)
        parse_laws(text, name)
        SetLaws(text, is_draft=True).apply(loaded)
        return f"Take the sound laws from {name}"
