"""A run's loans, morpheme sets and word families, as tables to read."""

from typing import Any

from lexidb.db.engine import Database
from lexidb.db.etymologies import RunMorpheme, run_loans, run_morphemes
from lexidb.db.runs import finished_run, load_as_run_saw
from lexidb.db.summaries import notes
from lexidb.errors import Unsuitable, command
from lexidb.jobs.detecting.loans import UNAIDED
from lexidb.jobs.publications import described_loans
from lexidb.lexicon.names import choose_names
from lexidb.writers.publication import Loan


class Etymologies:
    def __init__(self, db: Database, run: int | str, meaning: str | None = None) -> None:
        """Of all the run's words, or of those of one meaning."""
        with db.read() as connection:
            row = finished_run(connection, run)
            stored = load_as_run_saw(connection, row)
            self._morphemes = run_morphemes(connection, row.id)
            self._loans = run_loans(connection, row.id)
            self.reach = dict(notes(connection, row.id)).get("loans", UNAIDED)
            """Which loans the run could have found."""
        self._run, self._words = row.id, stored.by_id(stored.words.id.tolist())
        self._stored = stored
        self._meanings = set(
            choose_names([meaning] if meaning else None, stored.meanings.id_of, "meaning")
        )

    def need_them(self) -> None:
        if not (self._morphemes or self._loans):
            raise Unsuitable(
                f"Run {self._run} sought no morphemes or loans. {command('run')} with the adaptive "
                "scorer does."
            )

    def loans(self) -> tuple[list[str], list[Any]]:
        """The words that are taken for loans, the least certain last."""
        stored = self._stored
        marked = set(stored.words.id[stored.loans].tolist())
        rows = [
            (key, word.language, word.meaning, word.form, *loan[:4], int(key in marked))
            for key, loan in described_loans(stored, self._loans).items()
            if (word := self._words[key]).meaning in self._meanings
        ]
        names = ["word_id", "language", "meaning", "form", *Loan._fields[:4], "marked"]
        return names, sorted(rows, key=lambda row: -row[4])

    def morpheme_sets(self) -> tuple[list[str], list[Any]]:
        """Empty if no word has parts."""
        words = [
            rows
            for key, rows in self._morphemes.items()
            if self._words[key].meaning in self._meanings
        ]
        parts = [row for rows in words for row in rows] * any(rows[1:] for rows in words)
        return ["set", "word_id", "language", "morpheme", "in"], [
            (
                row.label,
                row.word_id,
                self._words[row.word_id].language,
                row.segments,
                self._divided(row.word_id),
            )
            for row in sorted(parts, key=lambda row: row.set_id)
        ]

    def word_families(self) -> tuple[list[str], list[Any]]:
        families: dict[int, list[RunMorpheme]] = {}
        for rows in self._morphemes.values():
            for row in filter(lambda row: row.family_id, rows):
                families.setdefault(row.family_id or 0, []).append(row)
        found: list[tuple] = []
        for rows in families.values():
            words = [self._words[key] for key in dict.fromkeys(row.word_id for row in rows)]
            head = self._words.get(rows[0].head_word_id or 0)
            if any(word.meaning in self._meanings for word in words):
                others = "; ".join(
                    f"{word.form} '{word.meaning}'" for word in words if word is not head
                )
                form = rows[0].segments.replace(" ", "")
                found.append((words[0].language, form, head and head.meaning, len(words), others))
        found.sort(key=lambda row: (row[0], row[2] is None, -row[3], row[1]))
        return ["language", "morpheme", "alone_means", "words", "in"], found

    def _divided(self, key: int) -> str:
        return "+".join(row.segments.replace(" ", "") for row in self._morphemes[key])
