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


def is_affix(kinds: Iterable[str]) -> bool:
    """By an entry's type of morpheme or part of speech. A hyphen may as well mark a bound root."""
    return any(_AFFIX.fullmatch(kind.strip().casefold()) for kind in kinds)


def skip_affix(draft: Draft, entry: Entry) -> None:
    draft.skip(entry, "affix", f"{entry.form or entry.ipa!r} is an affix, and no word")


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
