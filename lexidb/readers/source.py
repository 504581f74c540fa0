"""A file to be read: its bytes and its text."""

import codecs
import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import webencodings

from lexidb.errors import BadArgument, BadFile, NeedsOption, option
from lexidb.lexicon.records import Note
from lexidb.readers import limits
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.model import Layout
from lexidb.readers.options import DEFAULTS, ReadOptions
from lexidb.system.files import failure


class Source:
    """Each step from path to lines is taken once, when a reader first asks for it."""

    def __init__(
        self,
        path: Path,
        options: ReadOptions = DEFAULTS,
        layout: Layout | None = None,
        profile: str | None = None,
    ) -> None:
        self.path = path
        self.name = path.name or str(path)
        self.options = options
        self.layout = layout or Layout()
        """As far as it is known."""
        self.profile = profile
        """The text of an orthography profile."""
        self.grids: list[Worksheet] | None = None
        self.notes: list[Note] = []
        """On what was mended before any row was read."""

    @cached_property
    def data(self) -> bytes:
        try:
            limits.check_size(self.name, self.path.stat().st_size)
            with self.path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)  # A pipe does not tell its size.
        except OSError as error:
            raise failure("read", self.path, error) from None
        limits.check_size(self.name, len(data))
        return data

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @contextmanager
    def archive(self) -> Iterator[zipfile.ZipFile]:
        """The file as a zip archive that unpacks to no more than the limit."""
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                size = sum(member.file_size for member in archive.infolist())
                limits.check_size(self.name, size, unpacked=True)
                yield archive
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            RuntimeError,
            ValueError,
            OSError,
        ) as error:
            raise BadFile(f"{self.name} is damaged: {error}.") from None

    @property
    def is_workbook(self) -> bool:
        return self.is_zip or self.data.startswith(b"\xd0\xcf\x11\xe0")  # Or Excel 97's.

    @cached_property
    def text(self) -> str:
        """In the encoding that a byte order mark names, else the user, else UTF-8.

        Every line ends in a line feed.
        """
        name = self.options.encoding or "utf-8"
        try:
            encoding = webencodings.Encoding(name, codecs.lookup(name))
            text: str = webencodings.decode(self.data, encoding, errors="strict")[0]
        except (LookupError, AssertionError, TypeError):
            raise BadArgument(f"There is no encoding named {name!r}.") from None
        except UnicodeDecodeError as error:
            raise self._undecodable(error) from None
        if text.count("\0") > text.count("\n") / 5:  # A few are stray control characters.
            line = text.count("\n", 0, text.index("\0")) + 1
            raise NeedsOption(
                f"{self.name} is neither text nor a workbook: line {line} has a NUL byte. Save it "
                "as xlsx or as CSV UTF-8; or, if it is UTF-16, "
                f"give {option('encoding', 'utf-16-le')}."
            )
        text = text.replace("\0", "\x01")  # Postgres stores no NUL.
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")

    @property
    def lines(self) -> list[str]:
        cells = max(map(self.text.count, "\t,;|")) + self.text.count("\n")
        limits.check_cells(self.name, cells)  # Before there is an object for each.
        return self.text.split("\n")

    def _undecodable(self, error: UnicodeDecodeError) -> NeedsOption:
        lines = (error.object[: error.start] + b"?").splitlines()
        near = lines[-1][-30:].decode("ascii", "ignore")
        return NeedsOption(
            f"Cannot import {self.name}: line {len(lines)} is not in {error.encoding.upper()}, "
            f"at {near!r}. If the file is in another encoding, name it, as with "
            f"{option('encoding', 'cp1252')} (Western European), cp1250 (Central European) or "
            "cp1251 (Cyrillic). Or retype that character, or save the file as xlsx or as CSV UTF-8."
        )
