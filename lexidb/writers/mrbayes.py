"""NEXUS for MrBayes, which corrects for ascertainment itself."""

from pathlib import Path

from anyascii import anyascii

from lexidb.writers.matrix import Matrix
from lexidb.writers.nexus import charsets, write_dialect
from lexidb.writers.publication import Publication


def write(publication: Publication, path: Path) -> list[str]:
    matrix = Matrix(publication, ascertainment=False)
    comments = map(anyascii, matrix.comments())  # MrBayes fails on other letters even there.
    block = ["BEGIN MRBAYES;", *charsets(matrix), "    lset coding=noabsencesites;", "END;"]
    return write_dialect(matrix, path, comments, "DATATYPE=RESTRICTION", block)
