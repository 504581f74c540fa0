"""NEXUS for MrBayes, which corrects for ascertainment itself."""

from pathlib import Path

from anyascii import anyascii

from lexidb.writers.content import Content
from lexidb.writers.nexus import Matrix


def write(content: Content, path: Path) -> list[str]:
    matrix = Matrix(content, ascertainment=False)
    comments = map(anyascii, matrix.comments())  # MrBayes fails on other letters even there.
    block = ["BEGIN MRBAYES;", *matrix.charsets(), "    lset coding=noabsencesites;", "END;"]
    return matrix.write(path, comments, "DATATYPE=RESTRICTION", block)
