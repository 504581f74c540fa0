"""A colleague's copy of the words, in a random history: what she sees, and how she saves it."""

import json
from copy import deepcopy

from edited_tables import Table

CELLS = ("FORM", "NOTE")


class Copy:
    """`rows` has each word's cells and label now, `last` at the last merge, `first` at first."""

    def __init__(self, path, rows, run, stored):
        self.path, self.run = path, run
        self.rows, self.last, self.first = rows, deepcopy(rows), deepcopy(rows)
        self.stored = stored
        """The model's words at the revision that it shows."""
        self.disturbed = set()
        """The words that anybody else has judged since, or whose meanings they have."""
        self.forced = set()
        """The words that have given way to it, since it was preferred."""
        self.merged = set()
        """The words of the sets that it has ever merged."""
        self.merged_as = None


class TableCopy(Copy):
    def __init__(self, path, run, stored, ids):
        table = Table(path)
        self._label = "COGID" if "COGID" in table.rows[0] else "COGNACY"
        self._cells = {ids[row["ID"]]: row for row in table.rows}
        rows = {
            key: {"label": "" if row[self._label] == "0" else row[self._label]}
            | {name: row.get(name, "") for name in CELLS}
            for key, row in self._cells.items()
        }
        super().__init__(path, rows, run, stored)

    def add(self, key, like, form, label):
        self._cells[key] = {name: self._cells[like][name] for name in ("DOCULECT", "CONCEPT")}
        self.rows[key] = {"label": label, "FORM": form, "NOTE": ""}

    def rename_row(self, old, new):
        self._cells[new], self.rows[new] = self._cells.pop(old), self.rows.pop(old)

    def save(self, shuffle):
        with Table(self.path) as table:
            table.rows = [
                self._cells[key] | {self._label: row["label"]} | {x: row[x] for x in CELLS}
                for key, row in self.rows.items()
            ]
            shuffle(table.rows)


class ReportCopy(Copy):
    """Its labels are the run's, and its NOTE is the reader's own note."""

    def __init__(self, path, run, stored, labels, head):
        rows = {key: {"label": label, "NOTE": ""} for key, label in labels.items()}
        super().__init__(path, rows, run, stored)
        self._head, self._saved = head, 0

    def save(self, shuffle):
        meaning = {key: self.stored[key]["meaning"] for key in self.rows}
        moved = [key for key, row in self.rows.items() if row["label"] != self.first[key]["label"]]
        sets = {(meaning[key], self.rows[key]["label"]): [] for key in moved}
        for key, row in self.first.items():
            if any(meaning[key] == meaning[other] for other in moved):
                sets.setdefault((meaning[key], row["label"]), []).append(key)
        decisions = [
            {"word_id": key}
            | ({"set": list(sets).index((meaning[key], row["label"]))} if key in moved else {})
            | ({"note": row["NOTE"]} if row["NOTE"] else {})
            for key, row in self.rows.items()
            if row != self.first[key]
        ]
        shuffle(decisions)
        self._saved += 1
        listed = [{"label": label, "word_ids": keys} for (_, label), keys in sets.items()]
        marks = {"saved": self._saved} if "copy" in self._head else {}
        self.path.write_text(
            json.dumps(self._head | marks | {"decisions": decisions, "sets": listed})
        )
