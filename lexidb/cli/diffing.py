"""`lexidb diff`."""

import re
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from lexidb.cli import common, editing
from lexidb.cli.common import DbOption, Format, FormatOption, some

if TYPE_CHECKING:
    from lexidb.db.engine import Database
    from lexidb.jobs.reviewing.diffing import Change, Diff

_COLUMNS = ("change", "meaning", "language", "form", "label_before", "label_after")
_WORDS_SHOWN = 6


def command(
    before: Annotated[
        str, typer.Argument(help="A run's number, latest, gold, gold:VERSION or DATASET@N.")
    ],
    after: Annotated[
        str | None, typer.Argument(help="The same. Default: gold, or the newest revision.")
    ] = None,
    morphemes: Annotated[
        bool, typer.Option("--morphemes", help="Compare the sets of morphemes, not of words.")
    ] = False,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Show the sets that differ between two runs or a run and gold, or how two revisions differ.

    Example: lexidb diff latest gold
    """
    if not re.fullmatch(r"\d+|latest|gold(:.*)?", before.strip(), re.IGNORECASE):
        _print_revisions(common.open_for_reading(db), before, after, form)
        return
    from lexidb.jobs.reviewing.diffing import diff

    found = diff(common.open_for_reading(db), before, after or "gold", morphemes=morphemes)
    if form == Format.table:
        for change in found.changes:
            _print_change(change)
        common.show(_tally(found, morphemes))
        return
    rows: list[tuple[object, ...]] = [
        (change.kind, *word[:3], old.label, new.label, word.morpheme)
        for change in found.changes
        for word, old, new in change.words
    ]
    rows += [
        ("removed", *word[:3], old.label, None, word.morpheme) for word, old in found.only_before
    ]
    rows += [("added", *word[:3], None, new.label, word.morpheme) for word, new in found.only_after]
    columns = [*_COLUMNS, *["morpheme"] * morphemes]
    common.print_table(columns, [row[: len(columns)] for row in rows], form)
    common.say(_tally(found, morphemes))


def _print_revisions(database: "Database", before: str, after: str | None, form: Format) -> None:
    from lexidb.jobs.editing.history import diff_revisions
    from lexidb.lexicon.changes import Difference, describe

    found = diff_revisions(database, before, after)
    if form != Format.table:
        common.print_table(Difference._fields, found, form)
        return
    for difference in found:
        common.show(describe(difference))
    common.show(f"From {before} to {after or 'the newest revision'}: {editing.tally(found)}.")


def _print_change(change: "Change") -> None:
    """One line for the words that go from one set to one set."""
    common.show(f"{change.words[0][0].meaning}: {change.kind}")
    groups: dict[tuple[object, object, str], list[str]] = {}
    for word, old, new in change.words:
        route = f"{old.label or '(none)'} -> {new.label or '(none)'}"
        part = f"part {word.morpheme} of " * bool(word.morpheme)
        groups.setdefault((old, new, route), []).append(f"{part}{word.form} ({word.language})")
    for (_, _, route), words in groups.items():
        more = f" and {len(words) - _WORDS_SHOWN} more" if words[_WORDS_SHOWN:] else ""
        common.show(f"  {route}  {', '.join(words[:_WORDS_SHOWN])}{more}")
    common.show()


def _tally(found: "Diff", morphemes: bool) -> str:
    kinds = Counter(change.kind for change in found.changes)
    counts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in ("split", "merged", "moved"))
    text = (
        f"From {found.before} to {found.after}: {some(found.unchanged, 'set')} unchanged, {counts}."
    )
    for name, words in ((found.before, found.only_before), (found.after, found.only_after)):
        text += (
            f" Only in {name}: {some(len(words), 'morpheme' if morphemes else 'word')}."
            if words
            else ""
        )
    return text
