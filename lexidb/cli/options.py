"""The options that several commands take."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import typer

from lexidb.errors import BadArgument

T = TypeVar("T")
_MAX_VALUES = 20_000


def option(metavar: str, help: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help)


def _lower(value: str | None) -> str | None:
    return value and value.lower()


def choice(metavar: str, help: str) -> Any:
    """An option whose values the job checks, in any letter case."""
    return typer.Option(metavar=metavar, help=help, callback=_lower)


Dataset = Annotated[
    str, typer.Argument(metavar="DATASET_OR_PATH", help="A stored dataset, a file, or `sample`.")
]
Run = Annotated[str, typer.Argument(metavar="RUN", help="A run's number, or `latest`.")]
Scorer = Annotated[
    str, option("NAME", "adaptive, lcsr, nedit, aline, or a trained KIND:MODEL[@VERSION].")
]
Threshold = Annotated[
    float | None, option("T", "Pairs above it count as alike. Default: the scorer's own.")
]
Languages = Annotated[str | None, option("A,B", "Only these languages.")]
Meanings = Annotated[
    str | None,
    option("LIST", "Only these: swadesh-100, swadesh-200, leipzig-jakarta, a file, or A,B."),
]
MinCoverage = Annotated[
    float | None, option("SHARE", "Only languages with words for this share of the meanings.")
]
Witnesses = Annotated[
    str | None, option("A,B", "Count these although they seem to be proto-languages or copies.")
]
Outgroup = Annotated[str | None, option("A,B", "Root the tree between these and the rest.")]
Reference = Annotated[str | None, option("FILE", "Compare the tree with this one, in Newick.")]
Notation = Annotated[str | None, choice("spelling|phonetic", "Which form of the words to score.")]
Power = Annotated[int | None, option("N", "Which matrix of a PAM family, from 0 to 10.")]
Align = Annotated[str | None, choice("global|local", "How a PAM scorer aligns.")]
Measure = Annotated[
    str | None, choice("NAME", "raw or sim1 to sim9 for PAM; viterbi or forward for a pair HMM.")
]
GapOpen = Annotated[float | None, option("SCORE", "Affine gaps for PAM: a gap's first symbol.")]
GapExtend = Annotated[float | None, option("SCORE", "Affine gaps for PAM: each further symbol.")]
Effort = Annotated[
    float, option("X", "How long the solver may search for the best sets. 2 allows twice as long.")
]
Jobs = Annotated[int | None, option("N", "Threads. Default: one a core. Results are the same.")]
Scheduler = Annotated[str | None, option("ADDRESS", "Work on this Dask cluster.")]
Judgements = Annotated[
    str | None, option("VERSION", "A version of the judgements. Default: the current one.")
]


def words(text: str | None) -> list[str]:
    return [part.strip() for part in (text or "").split(",") if part.strip()]


def numbers(text: str | None, kind: Callable[[Any], T], flag: str) -> list[T]:
    """From `1,2,5`, or a range with both ends: `1:10`, or with a step, `0.3:0.7:0.05`."""
    values: list[T] = []
    try:
        for part in words(text):
            if ":" not in part:
                values.append(kind(part))
                continue
            first, last, step = map(float, [*part.split(":"), "1"][:3])
            count = int((last - first) / step + 1e-9) + 1
            if not 0 < count <= _MAX_VALUES or (kind is float and part.count(":") != 2):
                raise ValueError(part)
            values += [kind(round(first + i * step, 10)) for i in range(count)]
    except (ValueError, ZeroDivisionError, OverflowError):
        example = "0.3,0.5 or 0.3:0.7:0.05" if kind is float else "2,4 or 1:10"
        raise BadArgument(f"{flag} takes numbers such as {example}, not {text!r}.") from None
    return values
