"""What has become of each word's judgement since a file's line of work last saw it."""

from lexidb.jobs.editing.sets.labels import Labels, Past
from lexidb.lexicon.corrections import Part, is_judged, memberships
from lexidb.lexicon.sets import relabelled
from lexidb.lexicon.state import SetName, State


class Standing:
    def __init__(self, labels: Labels, past: Past, dataset: State, merged: State) -> None:
        """`merged` is the dataset with the file's other edits."""
        self._labels, self._past, self._dataset, self._words = labels, past, dataset, merged.words
        self._renamed = relabelled(past.last, dataset)

    def is_judged(self, part: Part) -> bool:
        return is_judged(self._words[part.word], part.morpheme)

    def is_contested(self, part: Part) -> bool:
        """Whether somebody else has judged it since."""
        then, now = self._past.last.words.get(part.word), self._dataset.words.get(part.word)
        if then is None or now is None:
            return False
        if part.word in self._past.touched_by_others:
            return True
        if part.morpheme and part.word in self._past.filled_by_others:
            return False
        own = memberships(then, part.morpheme)
        seen = {m._replace(set=self._renamed.get(m.set, m.set)) for m in own}
        is_withdrawn = then.judged > now.judged and not part.morpheme
        return is_withdrawn or seen != memberships(now, part.morpheme)

    def is_steady(self, part: Part) -> bool:
        """Whether it is still where the file last had it."""
        return part.word not in self._past.refused and not self.is_contested(part)

    def is_placed_anew(self, part: Part) -> bool:
        """Whether its labels say nothing of which sets it has, so that it leaves them all."""
        labels = self._labels
        was_there = part.word in labels.before and part.word not in labels.returned
        return labels.shows_run(bool(part.morpheme)) or not (was_there and self.is_steady(part))

    def has_joined(self, key: int, name: SetName) -> bool:
        """Whether somebody has put a word into a set since, and not just on a run's word."""
        then = self._past.last.words.get(key)
        earlier = {self._renamed.get(m.set, m.set) for m in then.sets} if then else set()
        is_filled = self._words[key].proposed_by or key in self._past.filled_by_others
        return name not in earlier and not is_filled

    def has_hidden_judgement(self, part: Part) -> bool:
        """Whether the user has judged it, and the file shows only a run's label for it."""
        is_from_file = part.word in self._past.touched and part.word in self._past.placed
        is_own = self.is_judged(part) and not self._words[part.word].proposed_by
        return self._labels.shows_run(bool(part.morpheme)) and is_own and not is_from_file

    def was_filled_in(self, key: int) -> bool:
        """Whether this line of work gave the word, or its morphemes, the run's sets."""
        past, run = self._past, self._labels.run
        if not run or key not in past.placed or key in past.touched:
            return False
        first, now = past.original.words[key], self._words[key]
        return now.proposed_by == run or (first.sets < now.sets and first.judged == now.judged)
