"""lexidb check"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexidb.cli import common, reading
from lexidb.cli.common import Format, some
from lexidb.cli.options import option
from lexidb.readers.options import DEFAULTS, FORMATS, ReadOptions

if TYPE_CHECKING:
    from lexidb.jobs.importing.checking import CheckReport

_A_KIND = 15
"""How many findings of a kind are shown. CSV and JSON have them all."""


@reading.with_options(but="format")
def command(
    source: Annotated[str, typer.Argument(metavar="FILE_OR_DATASET", help="What to check.")],
    save_layout: Annotated[
        Path | None, option("FILE", "Write the layout, to edit and pass back.", "--save-layout")
    ] = None,
    save_profile: Annotated[
        Path | None, option("FILE", "Write a draft orthography profile.", "--save-profile")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    formats: Annotated[
        list[str] | None,
        option(
            "NAME",
            f"Of the result: table, csv or json. Of the file: {', '.join(FORMATS)}.",
            "--format",
        ),
    ] = None,
    options: ReadOptions = DEFAULTS,
    db: common.DbOption = None,
) -> None:
    """Show a word list's layout, sounds and likely slips. Nothing is stored.

    Example: lexidb check wordlist.xlsx --save-profile profile.tsv
    """
    from lexidb.jobs.importing.checking import check
    from lexidb.system.memory import collector_paused

    given = [name.lower() for name in formats or ()]
    form = next((Format(name) for name in given if name in list(Format)), Format.table)
    options = replace(options, format=next((x for x in given if x not in list(Format)), None))
    files = {"save_layout": save_layout, "save_profile": save_profile}
    with collector_paused():  # Until the words are let go, or it would look through them all.
        _tell(check(common.open_database(db), source, options=options, force=force, **files), form)


def _tell(found: "CheckReport", form: Format) -> None:
    if form == Format.table:
        _print(found)
    else:
        common.print_table(("kind", "language", "subject", "detail"), _rows(found), form)
    for sentence in found.written:
        common.say(sentence)


def _print(found: "CheckReport") -> None:
    records = found.records
    sizes = (
        some(len(own), name)
        for own, name in (
            (records.lexicon.languages, "language"),
            (records.lexicon.meanings, "meaning"),
            (records.lexicon.words, "word"),
        )
    )
    common.show(f"{found.name} ({reading.format_title(records.format)}): {', '.join(sizes)}.")
    common.show("\n".join([*reading.account(records.assumptions, records.notes, _A_KIND), ""]))
    common.print_table(
        ("language", "words", "meanings", "coverage", "sounds"),
        (
            (
                x.language,
                x.words,
                x.meanings,
                f"{x.meanings / len(records.lexicon.meanings):.0%}",
                " ".join(x.inventory),
            )
            for x in found.languages
        ),
    )
    kinds = defaultdict(list)
    for finding in found.findings:
        kinds[finding.kind].append(finding)
    for kind, own in kinds.items():
        common.show(f"\n{kind.capitalize()} ({len(own):,}):")
        for x in own[:_A_KIND]:
            common.show(
                f"  {', '.join(dict.fromkeys(filter(None, (x.language, x.subject))))}: {x.detail}"
            )
        if own[_A_KIND:]:
            common.show(f"  and {len(own) - _A_KIND:,} more: see --format csv")
    common.show("\n".join(["", *["No likely slips were found."] * (not kinds), *_concepts(found)]))


def _concepts(found: "CheckReport") -> Iterator[str]:
    matched = [concept for concept in found.concepts if concept.ids]
    yield f"Concepticon has {len(matched):,} of the {some(len(found.concepts), 'meaning')}."
    unsure = [concept for concept in matched if concept.ids[1:]]
    for concept in unsure[:_A_KIND]:
        named = (
            f"{name} ({number})" for name, number in zip(concept.names, concept.ids, strict=True)
        )
        yield f"  {concept.meaning!r} may be {' or '.join(named)}"
    if others := [repr(concept.meaning) for concept in found.concepts if not concept.ids]:
        yield f"  Not found: {', '.join(others[:40])}" + (" ..." if others[40:] else "")
    yield "  --format csv lists each match."


def _rows(found: "CheckReport") -> Iterator[tuple[str, str, str, str]]:
    records = found.records
    yield from (("assumed", "", "", assumption) for assumption in records.assumptions)
    yield from ((x.kind, "", f"line {x.line}" if x.line else "", x.message) for x in records.notes)
    for x in found.languages:
        yield (
            "coverage",
            x.language,
            some(x.words, "word"),
            f"{x.meanings} of {len(records.lexicon.meanings)} meanings",
        )
        yield "inventory", x.language, some(len(x.inventory), "sound"), " ".join(x.inventory)
    yield from found.findings
    for concept in found.concepts:
        matches = (
            f"{number} {name}" for name, number in zip(concept.names, concept.ids, strict=True)
        )
        yield "concept", "", concept.meaning, "; ".join(matches)
