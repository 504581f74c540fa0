"""The options for reading a file, and the account of how it was read."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import wraps
from typing import Annotated, Any, get_origin

import typer

from lexidb.errors import BadArgument
from lexidb.lexicon.records import UNUSED, Note
from lexidb.readers.faults import line_ranges
from lexidb.readers.options import RULES, ReadOptions, flag

Command = Callable[..., None]

_WARNINGS = 5
_TITLES = {
    "cldf": "CLDF",
    "asjp": "ASJP",
    "lift": "LIFT",
    "toolbox": "Toolbox",
    "wordsurv": "WordSurv",
    "starling": "Starling",
    "dyen": "Dyen's cards",
    "kessler": "Kessler's XML",
}


def format_title(name: str) -> str:
    return _TITLES.get(name, name)


def with_options(*, but: str = "", for_update: bool = False) -> Callable[[Command], Command]:
    """Gives a command a flag for each option for reading, in place of its parameter `options`."""
    kinds = {
        own.name: own.type
        for own in fields(ReadOptions)
        if own.name != but and (RULES[own.name].in_update or not for_update)
    }

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_flags(**arguments: Any) -> None:
            given = {name: own for name in kinds if (own := arguments.pop(name))}
            values = {name: _value(name, kinds[name], own) for name, own in given.items()}
            command(**arguments, options=ReadOptions(**values))

        parameters = list(inspect.signature(command).parameters.values())
        at = [own.name for own in parameters].index("options")
        parameters[at : at + 1] = (_parameter(parameters[at], *own) for own in kinds.items())
        with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_flags.__annotations__ = {own.name: own.annotation for own in parameters}
        return with_flags

    return decorate


def _parameter(like: inspect.Parameter, name: str, kind: Any) -> inspect.Parameter:
    rules, repeats = RULES[name], get_origin(kind) in (Sequence, Mapping)
    text = rules.help + " Repeatable." * repeats
    declared = typer.Option(flag(name), metavar=rules.metavar, help=text)
    annotation = Annotated[list[str] | None if repeats else kind, declared]  # type: ignore[valid-type]
    return like.replace(name=name, annotation=annotation, default=False if kind is bool else None)


def _value(name: str, kind: Any, given: Any) -> Any:
    if get_origin(kind) is not Mapping:
        return tuple(given) if get_origin(kind) is Sequence else given
    pairs = {}
    for pair in given:
        key, _, value = pair.partition("=")
        if not value.strip():
            example = RULES[name].help.rpartition(" ")[2].rstrip(".")
            raise BadArgument(
                f"{flag(name)} takes {RULES[name].metavar}, such as {example}, not {pair!r}."
            )
        pairs[key.strip().lower()] = value
    return pairs


def warnings(notes: Sequence[Note]) -> Iterator[str]:
    """Judgements that were passed over. They go at the top of a summary."""
    unused = [note for note in notes if note.kind == UNUSED]
    for note in unused[:_WARNINGS]:
        yield (
            f"Warning, line {note.line}: {note.message}"
            if note.line
            else f"Warning: {note.message}"
        )
    if rest := unused[_WARNINGS:]:
        yield f"There are {len(rest):,} more such warnings, on lines {_lines(rest)}."


def account(assumptions: Sequence[str], notes: Sequence[Note], most: int | None) -> Iterator[str]:
    """What was assumed, and the notes by kind. Past so many of a kind, only lines are named."""
    yield from warnings(notes)
    if assumptions:
        yield "Assumed:"
        yield from (f"  {assumption}" for assumption in assumptions)
    kinds: dict[str, list[Note]] = defaultdict(list)
    for note in notes:
        kinds[note.kind].append(note)
    kinds.pop(UNUSED, None)
    for kind, own in kinds.items():
        yield f"{kind[0].upper()}{kind[1:]} ({len(own):,}):"
        for note in own[:most]:
            yield f"  line {note.line}: {note.message}" if note.line else f"  {note.message}"
        if rest := own[most or len(own) :]:
            lines = _lines(rest)
            yield f"  and {len(rest):,} more" + (f", on lines {lines}" if lines else "")


def _lines(notes: Sequence[Note]) -> str:
    lines = line_ranges([note.line for note in notes if note.line])
    return lines if len(lines) < 200 else lines[:200].rpartition(" ")[0] + " ..."
