"""A file to be read: its bytes and its text."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from lexidb.errors import LexidbError
from lexidb.readers import limits
from lexidb.readers.options import DEFAULTS, ReadOptions


class Source:
    """Each step from path to lines is taken once, when a reader first asks for it."""

    def __init__(self, path: Path, options: ReadOptions = DEFAULTS) -> None:
        self.path = path
        self.name = path.name or str(path)
        self.options = options

    @cached_property
    def data(self) -> bytes:
        try:
            limits.check_size(self.name, self.path.stat().st_size)
            with self.path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)  # A pipe does not tell its size.
        except OSError as error:
            raise LexidbError(f"Cannot read {self.path}: {error.strerror}.") from None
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
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise LexidbError(f"{self.name} is damaged: {error}.") from None

    @cached_property
    def encoding(self) -> str:
        from chardet import EncodingEra, detect

        if self.options.encoding:
            return self.options.encoding
        era = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC
        whole = len(self.data) + 1
        found = detect(self.data, encoding_era=era, max_bytes=whole, prefer_superset=True)
        encoding = found["encoding"]
        if encoding is None:
            raise self._not_text()
        return encoding

    @cached_property
    def text(self) -> str:
        """With every line ending in a line feed."""
        try:
            text = self.data.decode(self.encoding)
        except LookupError:
            raise LexidbError(f"There is no encoding named {self.encoding!r}.") from None
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            raise LexidbError(
                f"Line {line} of {self.name} is not in {self.encoding}. "
                "Name the file's encoding with --encoding."
            ) from None
        if "\0" in text:
            raise self._not_text()
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")

    @cached_property
    def lines(self) -> list[str]:
        cells = max(map(self.text.count, "\t,;|")) + self.text.count("\n")
        limits.check_cells(self.name, cells)  # Before there is an object for each.
        return self.text.split("\n")

    def _not_text(self) -> LexidbError:
        line = self.data.count(b"\n", 0, self.data.find(b"\0")) + 1
        why = f": line {line} has a NUL byte" if b"\0" in self.data else ""
        return LexidbError(
            f"{self.name} is neither text nor an xlsx workbook{why}. Save it as xlsx, CSV or TSV."
        )
