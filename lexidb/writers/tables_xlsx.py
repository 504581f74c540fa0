"""The tables of a paper, as a workbook."""

from pathlib import Path

from lexidb.writers.content import Content
from lexidb.writers.names import Distinct
from lexidb.writers.paper_tables import LEGEND, tables
from lexidb.writers.xlsx import Sheet, workbook


def write(content: Content, path: Path) -> list[str]:
    with workbook(path, content.title) as book:
        for title, header, rows, _ in tables(content):
            names = map(Distinct().name, header)
            columns = {name: [row[i] for row in rows] for i, name in enumerate(names)}
            Sheet(book, title, columns).fill([range(len(rows))])
    return [LEGEND]
