"""NEXUS for BEAST, which corrects for ascertainment by an all-absent column in each meaning."""

from pathlib import Path

from lexidb.writers.content import Content
from lexidb.writers.matrix import Matrix
from lexidb.writers.nexus import charsets, write_dialect


def write(content: Content, path: Path) -> list[str]:
    # Comments name the columns, because BEAST refuses CHARSTATELABELS for binary data.
    matrix = Matrix(content, ascertainment=True)
    block = ["BEGIN ASSUMPTIONS;", *charsets(matrix), "END;"]
    return write_dialect(matrix, path, matrix.comments(), 'DATATYPE=BINARY SYMBOLS="01"', block)
