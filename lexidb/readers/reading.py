"""How a file was read, to be stored with its dataset so that the file is read alike when edited."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lexidb.readers.layout.model import Layout
from lexidb.readers.options import DEFAULTS, ReadOptions
from lexidb.readers.source import Source

_OF_LAYOUT = (
    "format",
    "sheet",
    "language",
    "columns",
    "no_meanings",
    "ignore",
    "reading",
    "layout",
)
"""The options that decide a layout."""
_KEPT_IN_LAYOUT = ("reading", "layout")


@dataclass(frozen=True)
class Reading:
    options: ReadOptions = DEFAULTS
    layout: Layout = field(default_factory=Layout)
    profile: str | None = None
    """The text of the orthography profile."""

    def with_options(self, given: ReadOptions) -> "Reading":
        """Each given option replaces the earlier one. One for the layout has that found anew."""
        names = given.given()
        earlier, layout = self.options, self.layout
        if not set(names).isdisjoint(_OF_LAYOUT):
            earlier = replace(earlier, **{name: getattr(DEFAULTS, name) for name in _OF_LAYOUT})
            layout = replace(layout, tables=(), skip_sheets=(), cells=None)
        if given.layout:
            file = Source(Path(given.layout))
            layout = Layout.from_text(file.name, file.text)
        options = replace(earlier, **{name: getattr(given, name) for name in names})
        profile = Source(Path(given.profile)).text if given.profile else self.profile
        return Reading(options, layout, profile)

    def source(self, path: Path) -> Source:
        return Source(path, self.options, self.layout, self.profile)

    def as_data(self) -> dict[str, Any]:
        names = [name for name in self.options.given() if name not in _KEPT_IN_LAYOUT]
        options = {name: getattr(self.options, name) for name in names}
        if self.options.profile:
            options["profile"] = Path(self.options.profile).name
        options |= {"columns": dict(self.options.columns)} if self.options.columns else {}
        return {"options": options, "layout": self.layout.as_data(), "profile": self.profile}

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Reading":
        return Reading(
            ReadOptions(**data["options"]), Layout.from_data(data["layout"]), data["profile"]
        )
