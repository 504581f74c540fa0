"""NEXUS for BEAST, which corrects for ascertainment by an all-absent column in each meaning."""

from pathlib import Path

from lexidb.writers.content import Content
from lexidb.writers.nexus import Matrix


def write(content: Content, path: Path) -> list[str]:
    # Comments name the columns, because BEAST refuses CHARSTATELABELS for binary data.
    matrix = Matrix(content, ascertainment=True)
    block = ["BEGIN ASSUMPTIONS;", *matrix.charsets(), "END;"]
    return matrix.write(path, matrix.comments(), 'DATATYPE=BINARY SYMBOLS="01"', block)
