"""A sheet that has the cognate labels for the words of another, under the same names."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from lexidb.lexicon.names import name_key
from lexidb.readers.cells import clean
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.contents import LABELS, Line
from lexidb.readers.layout.likeness import by_meaning, labels_fit
from lexidb.readers.layout.weighing import Candidate

Labels = dict[tuple[str, str], list[str]]
"""By `slot_key`, a cell for each row that the language or meaning has."""


def slot_key(language: str, meaning: str) -> tuple[str, str]:
    return name_key(clean(language)), name_key(clean(meaning))


def label_cells(grid: Worksheet, languages: Collection[str], meanings: Collection[str]) -> Labels:
    """Whichever way round the sheet is."""
    rows: Sequence[Sequence[str]] = [row.cells for row in grid.rows]
    columns = list(zip(*rows, strict=True))
    down, across = _best_line(columns, meanings), _best_line(rows[:60], languages)
    turned = _best_line(columns, languages), _best_line(rows[:60], meanings)
    is_turned = turned[0][0] * turned[1][0] > down[0] * across[0]
    (_, heading), (_, header) = turned if is_turned else (down, across)
    found: Labels = defaultdict(list)
    name = ""
    for cells in rows[header + 1 :]:
        name = cells[heading].strip() or name
        for column, other in enumerate(rows[header]):
            found[slot_key(name, other) if is_turned else slot_key(other, name)].append(
                cells[column]
            )
    return found


def holds_labels(grid: Worksheet, words: Candidate) -> bool:
    cells = label_cells(grid, words.languages, words.meanings)
    labelled = [
        (meaning, text, label)
        for language, meaning, text in words.slots
        if (label := "".join(cells.get(slot_key(language, meaning), ())[:1]).strip())
    ]
    are_labels = Line([label for *_, label in labelled]).share(*LABELS) >= 0.8
    return 3 * len(labelled) >= len(words.slots) and are_labels and labels_fit(by_meaning(labelled))


def _best_line(lines: Sequence[Sequence[str]], names: Collection[str]) -> tuple[int, int]:
    """How many of the names the best line has, and which line that is."""
    wanted = {name_key(name) for name in names}
    counts = [len(wanted & {name_key(clean(cell)) for cell in set(line)}) for line in lines]
    return max(counts), counts.index(max(counts))
