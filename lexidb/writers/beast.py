"""NEXUS for BEAST, which corrects for ascertainment by an all-absent column in each meaning."""

from pathlib import Path

from lexidb.writers.content import Content, write_lines
from lexidb.writers.nexus import Matrix


def write(content: Content, path: Path) -> list[str]:
    matrix = Matrix(content, ascertainment=True)
    data = matrix.data_block('DATATYPE=BINARY SYMBOLS="01"', column_names=True)
    write_lines(path, [*data, "BEGIN ASSUMPTIONS;", *matrix.charsets(), "END;"])
    return matrix.notes
