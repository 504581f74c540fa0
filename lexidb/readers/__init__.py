"""From a file to a plain word list.

Each format has a module with `recognises`, `read`, and the `OPTIONS` that apply to it alone.
"""

from dataclasses import replace
from pathlib import Path

from lexidb.errors import LexidbError, suggestion
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.records import WordList
from lexidb.readers.bridge import as_word_list
from lexidb.readers.formats import (
    asjp,
    asjp_table,
    cldf,
    dyen,
    kessler,
    lift,
    starling,
    table,
    toolbox,
    wordsurv,
)
from lexidb.readers.options import DEFAULTS, ReadOptions, flag
from lexidb.readers.reading import Reading

__all__ = ["DEFAULTS", "FORMATS", "ReadOptions", "Reading", "read", "read_file"]

FORMATS = {
    "cldf": cldf,
    "dyen": dyen,
    "kessler": kessler,
    "lift": lift,
    "wordsurv": wordsurv,
    "toolbox": toolbox,
    "asjp": asjp,
    "asjp-table": asjp_table,
    "starling": starling,
    "long": table,
    "wide": table,
}
"""The first that recognises a file reads it."""


def read_file(
    path: str | Path, options: ReadOptions = DEFAULTS, earlier: Reading | None = None
) -> ReadFile:
    """Read a word list in any format. A bad file raises an error that names its bad lines.

    What the options leave open is as in the `earlier` reading of the file, if there was one.
    """
    reading = (earlier or Reading()).with_options(options)
    source = reading.source(Path(path))
    name = reading.options.format or next(n for n, f in FORMATS.items() if f.recognises(source))
    if name not in FORMATS:
        raise LexidbError(f"There is no format named {name!r}.{suggestion(name, FORMATS)}")
    for option in options.given():
        if option in table.OPTIONS and option not in FORMATS[name].OPTIONS:
            raise LexidbError(f"{flag(option)} does not apply to {source.name}, which is {name}.")
    file: ReadFile = FORMATS[name].read(source)
    return replace(file, reading=reading.as_data() | file.reading)


def read(
    path: str | Path, options: ReadOptions = DEFAULTS, earlier: Reading | None = None
) -> WordList:
    return as_word_list(read_file(path, options, earlier))
