"""NEXUS for BEAST, which corrects for ascertainment by an all-absent column in each meaning."""

from pathlib import Path

from lexidb.writers.matrix import Matrix
from lexidb.writers.nexus import charsets, write_dialect
from lexidb.writers.publication import Publication


def write(publication: Publication, path: Path) -> list[str]:
    # Comments name the columns, because BEAST refuses CHARSTATELABELS for binary data.
    matrix = Matrix(publication, ascertainment=True)
    block = ["BEGIN ASSUMPTIONS;", *charsets(matrix), "END;"]
    return write_dialect(matrix, path, matrix.comments(), 'DATATYPE=BINARY SYMBOLS="01"', block)
