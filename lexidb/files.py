"""Writing a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lexidb.errors import LexidbError


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` only if nothing goes wrong."""
    try:
        with TemporaryDirectory(prefix=".lexidb-", dir=path.parent) as folder:
            draft = Path(folder) / path.name
            yield draft
            draft.replace(path)
    except OSError as error:
        raise LexidbError(f"Cannot write {path}: {error.strerror or error}.") from None
