"""From a file to a plain word list.

Each format has a module with `recognises` and `read`, which is loaded when its turn comes.
"""

from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from lexidb.errors import BadArgument, option, suggestion
from lexidb.readers.options import DEFAULTS, FORMATS, RULES, ReadOptions
from lexidb.readers.reading import Reading

if TYPE_CHECKING:  # The command line lists the options without loading numpy.
    from lexidb.lexicon.files import ReadFile

__all__ = ["DEFAULTS", "FORMATS", "ReadOptions", "Reading", "read"]


def read(
    path: str | Path, options: ReadOptions = DEFAULTS, earlier: Reading | None = None
) -> "ReadFile":
    """Read a word list in any format. A bad file raises an error that names its bad lines.

    What the options leave open is as in the `earlier` reading of the file, if there was one.
    """
    reading = (earlier or Reading()).with_options(options)
    source = reading.source(Path(path))
    name = reading.options.format or next(x for x in FORMATS if _reader(x).recognises(source))
    if name not in FORMATS:
        raise BadArgument(f"There is no format named {name!r}.{suggestion(name, FORMATS)}")
    for given in options.given():
        if name not in (RULES[given].formats.split() or FORMATS):
            raise BadArgument(f"{option(given)} does not apply to {source.name}, which is {name}.")
    file: ReadFile = _reader(name).read(source)
    return replace(file, reading=reading.as_data() | file.reading)


def _reader(name: str) -> ModuleType:
    return import_module(f"lexidb.readers.formats.{FORMATS[name]}")
