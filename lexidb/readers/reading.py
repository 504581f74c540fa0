"""How a file was read, to be stored with its dataset so that the file is read alike when edited."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lexidb.readers.layout.model import Layout
from lexidb.readers.options import DEFAULTS, RULES, ReadOptions
from lexidb.readers.source import Source


@dataclass(frozen=True)
class Reading:
    options: ReadOptions = DEFAULTS
    layout: Layout = field(default_factory=Layout)
    profile: str | None = None
    """The text of the orthography profile."""

    def with_options(self, given: ReadOptions) -> "Reading":
        """Each given option replaces the earlier one. One for the layout has that found anew."""
        earlier, layout = self.options.given(), self.layout
        if any(RULES[name].of_layout for name in given.given()):
            earlier = {name: own for name, own in earlier.items() if not RULES[name].of_layout}
            layout = replace(layout, tables=(), skip_sheets=(), cells=None)
        if given.layout:
            file = Source(Path(given.layout))
            layout = Layout.from_text(file.name, file.text)
        options = ReadOptions(**earlier | given.given())
        profile = Source(Path(given.profile)).text if given.profile else self.profile
        return Reading(options, layout, profile)

    def source(self, path: Path) -> Source:
        return Source(path, self.options, self.layout, self.profile)

    def as_data(self) -> dict[str, Any]:
        given = self.options.given()
        options = {name: own for name, own in given.items() if RULES[name].is_stored}
        options |= {name: dict(own) for name, own in options.items() if isinstance(own, Mapping)}
        if self.options.profile:
            options["profile"] = Path(self.options.profile).name
        return {"options": options, "layout": self.layout.as_data(), "profile": self.profile}

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Reading":
        return Reading(
            ReadOptions(**data["options"]), Layout.from_data(data["layout"]), data["profile"]
        )
