"""Uploads and downloads, in a private folder. A request names them only by a token."""

import re
import secrets
import shutil
import zipfile
import zlib
from collections.abc import AsyncIterator
from pathlib import Path

from lexidb.api import check_upload
from lexidb.errors import BadFile, NotFound, OverLimit

_KEPT, _MOST_FILES = 20, 200
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*/\\\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """The last part of a name, as a file of any system may have it."""
    last = _UNSAFE.sub("_", re.split(r"[/\\]", name)[-1]).strip(". ")
    last = last.encode()[-200:].decode(errors="ignore") or "list"
    return f"_{last}" if _DEVICE.match(last) else last


class Shelf:
    """Each token has a folder of its own. Only the newest are kept."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._places = folder, dict[str, Path]()

    def new(self, title: str = "list") -> tuple[str, Path]:
        token = secrets.token_hex(8)
        (place := self._folder / token / safe_name(title)).mkdir(parents=True)
        self._places[token] = place
        for old in list(self._places)[:-_KEPT]:
            shutil.rmtree(self._places.pop(old).parent, ignore_errors=True)
        return token, place

    def place(self, token: str) -> Path:
        if token not in self._places:
            raise NotFound("The workbench no longer has that file. Drop it or export it again.")
        return self._places[token]

    async def receive(self, token: str, name: str, size: int, body: AsyncIterator[bytes]) -> None:
        """One file of an upload. `size` is what the request says, and is not relied on."""
        place = self.place(token)
        sizes = [path.stat().st_size for path in place.iterdir()]
        if len(sizes) >= _MOST_FILES:
            raise OverLimit(f"A word list has at most {_MOST_FILES} files.")
        check_upload(name, size)
        path, size = place / safe_name(name), 0
        try:
            with path.open("wb") as file:
                async for chunk in body:
                    check_upload(name, size := size + len(chunk))
                    check_upload("The folder", size + sum(sizes), unpacked=True)
                    file.write(chunk)
        except BaseException:
            path.unlink(missing_ok=True)
            raise

    def uploaded(self, token: str) -> Path:
        """Its one file, or else the folder of a CLDF dataset, which may have come zipped."""
        files = sorted((place := self.place(token)).iterdir())
        if not files:
            raise BadFile("No file has arrived. Drop it again.")
        if files[1:]:
            if not any(x.name.endswith(("metadata.json", "forms.csv")) for x in files):
                raise BadFile("Drop one file at a time, or all the files of one CLDF dataset.")
            return place
        return _unzipped(files[0]) if files[0].suffix.lower() == ".zip" else files[0]

    def download(self, token: str) -> Path:
        """Its one file, or else all of them in a zip."""
        entries = list((place := self.place(token)).iterdir())
        if len(entries) == 1 and entries[0].is_file():
            return entries[0]
        return Path(shutil.make_archive(str(place), "zip", place))


def _unzipped(path: Path) -> Path:
    """The files that lie beside its metadata or its forms, under their last names."""
    if (folder := path.parent.parent / "unpacked" / safe_name(path.stem)).exists():
        return folder
    try:
        with zipfile.ZipFile(path) as archive:
            members = [
                x for x in archive.infolist() if not x.is_dir() and "/." not in f"/{x.filename}"
            ]
            names = [x.filename for x in members]
            marks = [x for end in ("metadata.json", "forms.csv") for x in names if x.endswith(end)]
            if not marks:
                raise BadFile(
                    f"{path.name} holds no CLDF dataset. Unpack it, and drop the word list."
                )
            home = min(marks, key=lambda x: "cldf" not in x.lower()).rpartition("/")[0]
            own = [x for x in members if x.filename.rpartition("/")[0] == home]
            if len(own) > _MOST_FILES:
                raise OverLimit(f"A word list has at most {_MOST_FILES} files.")
            check_upload(path.name, sum(x.file_size for x in own), unpacked=True)
            (draft := folder.with_name(secrets.token_hex(8))).mkdir(parents=True)
            for member in own:
                with (
                    archive.open(member) as packed,
                    (draft / safe_name(member.filename)).open("wb") as file,
                ):
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadFile(f"{path.name} is damaged: {error}.") from None
    return draft.rename(folder)
