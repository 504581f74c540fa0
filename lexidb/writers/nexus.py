"""NEXUS as its standard has it, which IQ-TREE, SplitsTree and commonnexus read."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from anyascii import anyascii

from lexidb.writers.matrix import Matrix
from lexidb.writers.publication import Publication, write_lines

_IN_COMMENT = str.maketrans("[]\n\r", "()  ")


def write(publication: Publication, path: Path) -> list[str]:
    matrix = Matrix(publication, ascertainment=False)
    taxa = ["BEGIN TAXA;", f"    DIMENSIONS NTAX={len(matrix.taxa)};", "    TAXLABELS"]
    taxa += [*(f"        {taxon}" for taxon in matrix.taxa), "    ;", "END;", ""]
    head = ["BEGIN CHARACTERS;", f"    DIMENSIONS NCHAR={len(matrix.columns)};"]
    blocks = [*taxa, *head, *_rows(matrix, 'DATATYPE=STANDARD SYMBOLS="01"')]
    blocks += ["", "BEGIN SETS;", *charsets(matrix), "END;"]
    write_lines(path, [*_comment(map(anyascii, matrix.comments())), *blocks])
    return matrix.notes(path)


def write_dialect(
    matrix: Matrix, path: Path, comments: Iterable[str], datatype: str, block: Iterable[str]
) -> list[str]:
    """Write the comments, the data, and then a program's own block. Returns the notes."""
    head = ["BEGIN DATA;", f"    DIMENSIONS NTAX={len(matrix.taxa)} NCHAR={len(matrix.columns)};"]
    write_lines(path, [*_comment(comments), *head, *_rows(matrix, datatype), "", *block])
    return matrix.notes(path)


def charsets(matrix: Matrix) -> list[str]:
    return [f"    CHARSET {name} = {first}-{last};" for name, first, last in matrix.ranges()]


def _comment(lines: Iterable[str]) -> list[str]:
    """All in one, since BEAST goes a level deeper for each comment that follows another."""
    return ["#NEXUS", "", "[", *(f" {line.translate(_IN_COMMENT)}" for line in lines), "]", ""]


def _rows(matrix: Matrix, datatype: str) -> Iterator[str]:
    yield from (f"    FORMAT {datatype} MISSING=? GAP=-;", "    MATRIX")
    width = max(map(len, matrix.taxa))
    yield from (f"        {taxon:{width}}  {row}" for taxon, row in matrix.rows())
    yield from ("    ;", "END;")
