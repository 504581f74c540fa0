"""From a file to a plain word list. Each format has a module with `recognises` and `read`."""

from pathlib import Path

from lexidb.errors import LexidbError, suggestion
from lexidb.readers import any_table, asjp, cldf, dyen, kessler
from lexidb.readers.options import DEFAULTS, ReadOptions
from lexidb.readers.source import Source
from lexidb.records import WordList

__all__ = ["DEFAULTS", "FORMATS", "ReadOptions", "read"]

FORMATS = {
    "cldf": cldf,
    "dyen": dyen,
    "kessler": kessler,
    "asjp": asjp,
    "long": any_table,
    "wide": any_table,
}
"""The first that recognises a file reads it."""


def read(path: str | Path | Source, options: ReadOptions = DEFAULTS) -> WordList:
    """Read a word list in any format. A bad file raises an error that names its bad lines."""
    source = path if isinstance(path, Source) else Source(Path(path), options)
    name = source.options.format
    if name is None:
        return next(f for f in FORMATS.values() if f.recognises(source)).read(source)
    if name not in FORMATS:
        raise LexidbError(f"There is no format named {name!r}.{suggestion(name, FORMATS)}")
    return FORMATS[name].read(source)
