"""What the readers of one language's dictionary share."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lexidb.readers.cells import clean
from lexidb.readers.draft import Draft
from lexidb.readers.entry import Entry


def language_of(draft: Draft) -> str:
    """A dictionary does not name its language."""
    if given := clean(draft.source.options.language or ""):
        return given
    name = clean(draft.source.path.stem)
    draft.assumptions.append(f"The language is named {name!r}, after the file (see --language).")
    return name


def add_sense(draft: Draft, entry: Entry, glosses: Iterable[str]) -> None:
    """A word for each gloss. Semicolons separate glosses, and an underscore is a space in one."""
    parts = (part for gloss in glosses for part in re.split(r";(?![^(]*\))", gloss))
    meanings = [name for name in dict.fromkeys(clean(p.replace("_", " ")) for p in parts) if name]
    if not meanings and not draft.source.options.no_meanings:
        draft.skip(
            entry, "no gloss", f"{entry.form or entry.ipa!r} has no gloss (see --no-meanings)"
        )
        return
    draft.entries += [
        replace(entry, meaning=name, extra=dict(entry.extra)) for name in meanings or [""]
    ]
