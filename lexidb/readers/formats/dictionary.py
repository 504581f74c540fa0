"""What the readers of one language's dictionary share."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from lexidb.readers.cells import clean
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entry import Entry
from lexidb.readers.layout.model import Layout

_AFFIX = re.compile(
    r"(?:.* )?(?:(?:af|pre|suf|in|circum|inter|simul|supra)fix|[aps]fx|suff?|pref)\.?"
)


def gloss_tag(uses: Counter[str], english: Collection[str]) -> str:
    """Of the languages that gloss so many senses each, the one to take. English is preferred."""
    return max(uses, key=lambda tag: uses[tag] * (2 if tag in english else 1), default="")


def language_of(draft: Draft) -> str:
    """A dictionary does not name its language."""
    if given := clean(draft.source.options.language or ""):
        return given
    name = draft.source.layout.language or clean(draft.source.path.stem)
    draft.layout = Layout(language=name)
    draft.assumptions.append(f"The language is named {name!r}, after the file (see --language).")
    return name


def add_sense(draft: Draft, entry: Entry, glosses: Iterable[str], kinds: Iterable[str]) -> None:
    """A word for each gloss. Semicolons separate glosses, and an underscore is a space in one.

    Its types of morpheme and parts of speech show an affix. A hyphen may as well mark a bound root.
    """
    parts = (part for gloss in glosses for part in re.split(r";(?![^(]*\))", gloss))
    meanings = [name for name in dict.fromkeys(clean(p.replace("_", " ")) for p in parts) if name]
    word = entry.form or entry.ipa
    if any(_AFFIX.fullmatch(kind.strip().casefold()) for kind in kinds):
        draft.skip(entry, "affix", f"{word!r} is an affix, and no word")
    elif not meanings and not draft.source.options.no_meanings:
        draft.skip(entry, "no gloss", f"{word!r} has no gloss (see --no-meanings)")
    else:
        draft.entries += [
            replace(entry, meaning=x, extra={**entry.extra}) for x in meanings or [""]
        ]
