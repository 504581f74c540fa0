"""NEXUS for MrBayes, which corrects for ascertainment itself."""

from pathlib import Path

from lexidb.writers.content import Content, write_lines
from lexidb.writers.nexus import Matrix


def write(content: Content, path: Path) -> list[str]:
    matrix = Matrix(content, ascertainment=False)
    data = matrix.data_block("DATATYPE=RESTRICTION", column_names=False)
    coding = "    lset coding=noabsencesites;"
    write_lines(path, [*data, "BEGIN MRBAYES;", *matrix.charsets(), coding, "END;"])
    return matrix.notes
