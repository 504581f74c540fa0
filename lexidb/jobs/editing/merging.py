"""One way of merging a file: its cells by the three-way merge, and its labels as corrections."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from lexidb.db.engine import Connection
from lexidb.db.load_state import words_at
from lexidb.db.revisions import Revision
from lexidb.jobs.editing.missing_rows import Spared, spare
from lexidb.jobs.editing.returned import Edited, Outcome
from lexidb.jobs.editing.revising import checked_differences, mismatches
from lexidb.jobs.editing.sets.correcting import Corrected, correct
from lexidb.jobs.editing.sets.labels import Past
from lexidb.lexicon.lines import MergedFile, latest
from lexidb.lexicon.merge import Side, merge
from lexidb.lexicon.sets import NewSets, carry_links, move_words
from lexidb.lexicon.state import State

Missing = Literal["delete", "keep", "usual"]
"""What becomes of the words whose rows a file lacks."""


@dataclass
class Situation:
    connection: Connection
    head: Revision
    dataset: State
    name: str
    """The file's."""
    of_run: list[MergedFile]
    """The merged files that showed the same run's sets."""
    prefer: Side | None
    missing: Missing


class Merging:
    """Of a file as a later state of an `earlier` one. It stores nothing."""

    def __init__(self, now: Situation, file: Edited, earlier: MergedFile | None) -> None:
        self.file, self.earlier, self._now = file, earlier, now
        held = earlier.held if earlier else {}
        self._placed: dict[int, int] = dict(held.get("placed", ()))
        """For each word whose judgement this line of work has changed, the revision that did so."""
        self._seen: dict[int, int] = dict(held.get("seen", ()))
        """For each word that it has ever corrected, the last merged file that did so."""
        dataset, past = now.dataset, self._past(held)
        self._touched, self._refused = past.touched, past.refused
        self.spared = (
            Spared()
            if now.missing == "delete"
            else spare(now.name, file, dataset, now.missing == "keep")
        )
        before, after = (self._as_last_judged(own, past.last) for own in (file.before, file.after))
        # A row that is back again, whose word was never deleted after all.
        for key in (after.words.keys() - before.words.keys()) & dataset.words.keys():
            before.words[key] = past.last.words.get(key, dataset.words[key])
        merged, self.clashes = merge(
            before, dataset, after, now.prefer or "dataset", file.labels.edited()
        )
        _carry_sets(dataset, merged)
        self._corrected: Corrected = correct(
            file.labels, past, dataset, merged, now.prefer == "file"
        )
        self.merged = self._corrected.lexicon
        self.clashes += self._corrected.clashes.values()
        carry_links(dataset, self.merged)
        self.differences = checked_differences(dataset, self.merged, is_whole=True)
        self.remarks = [
            *file.remarks,
            *self._corrected.remarks,
            *filter(None, [self.spared.remark]),
            *mismatches(dataset, self.merged),
        ]

    def held(self, outcome: Outcome) -> dict[str, Any]:
        """What to keep for the next time."""
        done, words = self._corrected, self._now.dataset.words
        ids = outcome.ids
        changed = [
            ids.get(key, key)
            for key, word in self.merged.words.items()
            if word is not words.get(key)
            and word.judgement != (words[key] if key in words else word.unjudged()).judgement
        ]
        touched = {ids.get(key, key) for key in done.touched}
        refused = {ids.get(key, key) for key in done.clashes if self._now.prefer != "file"}
        again = (touched | done.restored) & (self._placed.keys() - refused)
        placed = self._placed | dict.fromkeys([*changed, *again], outcome.revision)
        return {
            "file": self.file.remember(self._now.connection, outcome),
            "placed": sorted(placed.items()),
            "touched": sorted((self._touched | touched) - done.restored),
            "refused": sorted((self._refused - touched - done.restored) | refused),
            "seen": sorted(
                (self._seen | dict.fromkeys(touched | done.restored, outcome.source_id)).items()
            ),
            "lacking": dict(self.spared.names),
        }

    def _past(self, held: dict[str, Any]) -> Past:
        now, run, last = self._now, self.file.labels.run, self.file.original.copy()
        later = words_at(now.connection, now.head.dataset_id, self._placed).words
        for key in later.keys() & last.words.keys():
            last.words[key] = last.words[key].judged_as(later[key])
        for key, word in last.words.items() if run else ():
            # To have taken the run's set since is no change to what the file showed.
            stored = now.dataset.words.get(key)
            if (
                stored
                and stored.proposed_by == run
                and (not word.judged or word.proposed_by == run)
            ):
                last.words[key] = word.judged_as(stored)
        touched, refused = (set(held.get(name, ())) for name in ("touched", "refused"))
        past = Past(self.file.original, last, touched, set(self._placed), refused)
        for other in latest(now.of_run):
            theirs, seen = set(other.held["touched"]), dict(other.held["seen"])
            past.touched_by_others |= {key for key in theirs if seen[key] > self._seen.get(key, 0)}
            past.filled_by_others |= dict(other.held["placed"]).keys() - theirs - past.placed
        return past

    @staticmethod
    def _as_last_judged(lexicon: State, last: State) -> State:
        found = lexicon.copy()
        for key, word in lexicon.words.items():
            then = last.words.get(key, word)
            if then is not word and then.judgement != word.judgement:
                found.words[key] = word.judged_as(then)
        return found


def _carry_sets(dataset: State, merged: State) -> None:
    """Words that have gone to another meaning take their sets along."""
    moved = defaultdict(list)
    for key, word in merged.words.items():
        if word is not dataset.words.get(key) and any(
            m.set.meaning not in (0, word.meaning) for m in word.sets
        ):
            moved[word.meaning].append(key)
    new_sets = NewSets(dataset.members(), merged) if moved else None
    for meaning, keys in moved.items():
        assert new_sets
        move_words(merged, sorted(keys), meaning, new_sets)
