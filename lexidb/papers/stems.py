"""Kessler's lists with stems for words: ALINE's published figures fit these."""

from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from lexidb.db.engine import Database
from lexidb.jobs.importing import import_file

NAME = "kessler-stems"


def import_stems(db: Database, kessler: Path) -> str:
    """Import Kessler's file again, with each word's stem as its phonetic form."""
    document = ElementTree.parse(kessler)
    for entry in document.iterfind("CONCEPT/*"):
        word, stem = entry.find("WORD"), entry.find("STEM[@PHON]")
        if word is not None and stem is not None and stem.attrib["PHON"]:
            word.set("PHON", stem.attrib["PHON"])
    with TemporaryDirectory() as folder:
        document.write(path := Path(folder) / f"{NAME}.xml", encoding="utf-8")
        return import_file(db, path, name=NAME).dataset
