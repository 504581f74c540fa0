"""From the labels that were edited in a file to the sets that they mean."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from lexidb.jobs.editing.rows import Edited, FileRow
from lexidb.lexicon.sets import NewSets, accept_morphemes, accept_sets, move_words
from lexidb.lexicon.state import GLOBAL, Lexicon, Membership, SetName
from lexidb.readers.labels import Claim


class _Label(NamedTuple):
    meaning: int
    text: str
    of_morpheme: bool


def _label(meaning: int, claim: Claim) -> _Label:
    return _Label(meaning, claim.label, bool(claim.morpheme))


def apply_labels(file: Edited, dataset: Lexicon, theirs: Lexicon) -> list[str]:
    """Change the sets of `theirs`, whose words are otherwise up to date. Gives remarks."""
    claims = {key: _claims(file, key, row) for key, row in file.after.items()}
    edited = [k for k, own in claims.items() if own != file.earlier_claims(k)]
    moved = [
        key
        for key in file.after.keys() & file.before.keys()
        if theirs.words[key].meaning != file.base.words[key].meaning
    ]
    if not edited and not moved:
        return []
    labels = _Labels(file, dataset, theirs, claims)
    if file.run:
        labels.accept_meanings(edited)
    if file.has_runs_morphemes:
        labels.accept_parts(edited)
    labels.learn()
    carried = defaultdict(list)
    for key in sorted(moved):
        if file.export and key not in edited:
            carried[theirs.words[key].meaning].append(key)
    for meaning, keys in carried.items():
        move_words(theirs, keys, meaning, labels.new)
    for key in dict.fromkeys([*edited, *([] if file.export else sorted(moved))]):
        labels.relabel(key, whole=key in moved)
    return labels.remarks


def _claims(file: Edited, key: int, row: FileRow) -> frozenset[Claim]:
    """A column that was taken out leaves its labels as they were."""
    earlier = file.earlier_claims(key)
    lost = {False: file.lost("cognates") or file.lost("labels"), True: file.lost("partial")}
    return row.claims | {claim for claim in earlier if lost[bool(claim.morpheme)]}


class _Labels:
    def __init__(
        self,
        file: Edited,
        dataset: Lexicon,
        theirs: Lexicon,
        claims: Mapping[int, frozenset[Claim]],
    ) -> None:
        self._file, self._dataset, self._theirs, self._claims = file, dataset, theirs, claims
        self._then, self._now = file.base.members(), dataset.members()
        sets = file.records.gold.sets
        self._restart = any(own.meaning is not None for own in sets if own.makes_pairs)
        self.new = NewSets([*self._then, *self._now], theirs, self._restart)
        parts = [m.set for word in dataset.words.values() for m in word.sets if m.morpheme]
        typed = [own for own in sets if all(m.morpheme for m in own.members)]
        self._parts_decide = (
            any(name.makes_pairs for name in parts)
            if parts
            else not self._now and len(typed) == len(sets)
        )
        self._sets: dict[_Label, SetName] = {}
        self._rows: dict[_Label, list[int]] = defaultdict(list)
        for key, own in claims.items():
            for claim in own:
                label = _label(theirs.words[key].meaning, claim)
                self._rows[label].append(key)
                self._rows[label._replace(meaning=GLOBAL)].append(key)
        self._made: set[SetName] = set()
        self._reviewed: set[int] = set()
        self._parts_reviewed: set[int] = set()
        self._shown: set[_Label] = set()
        self._numbered_alike = False
        self.remarks: list[str] = []

    def accept_meanings(self, edited: list[int]) -> None:
        """In a run's export, a meaning in which a label was corrected has been reviewed."""
        file, words = self._file, self._theirs.words

        def whole(claims: frozenset[Claim]) -> set[Claim]:
            return {claim for claim in claims if not claim.morpheme}

        reviewed = {
            words[key].meaning
            for key in edited
            if whole(self._claims[key]) != whole(file.earlier_claims(key))
        }
        labels = {
            key: claim.label
            for key, row in file.before.items()
            if key in file.after and words[key].meaning in reviewed
            for claim in whole(row.claims)
        }
        # Named as if nobody had added sets since, so that two who accept the same agree.
        accept_sets(self._theirs, labels, file.given, file.run, NewSets(self._then, self._theirs))
        self.new = NewSets([*self._then, *self._now, *self._theirs.members()], self._theirs)
        self._reviewed = set(labels)
        if reviewed:
            self.remarks.append(
                f"In the {len(reviewed):,} meaning(s) whose labels you corrected, the sets of run "
                f"{file.run} are accepted with your corrections. `lexidb edit DATASET accept "
                f"{file.run} --meanings A,B` accepts others."
            )

    def accept_parts(self, edited: list[int]) -> None:
        """The same for its morphemes."""
        file, words = self._file, self._theirs.words

        def parts(claims: frozenset[Claim]) -> list[tuple[int, str]]:
            return sorted((claim.morpheme, claim.label) for claim in claims if claim.morpheme)

        changed = (k for k in edited if parts(self._claims[k]) != parts(file.earlier_claims(k)))
        reviewed = {words[key].meaning for key in changed}
        labels = {
            key: parts(row.claims)
            for key, row in file.before.items()
            if key in file.after and words[key].meaning in reviewed
        }
        decide = any(m.morpheme and m.set.makes_pairs for key in labels for m in words[key].sets)
        accept_morphemes(self._theirs, labels, file.given, self.new, decide)
        self._parts_reviewed = set(labels)
        if reviewed:
            self.remarks.append(
                f"In the {len(reviewed):,} meaning(s) whose COGIDS you corrected, the morpheme "
                f"sets of run {file.run} are accepted with your corrections."
            )

    def _is_stored(self, key: int, claim: Claim) -> bool:
        """Whether a label of the file stands for a set that the dataset has by now."""
        if claim.morpheme:
            return not self._file.has_runs_morphemes or key in self._parts_reviewed
        return not self._file.run or key in self._reviewed

    def learn(self) -> None:
        """Which set each of the file's earlier labels stood for: the one that had its words."""
        file, groups = self._file, defaultdict(list)
        words = file.base.words | self._theirs.words
        for key, row in file.before.items():
            for claim in row.claims:
                if self._is_stored(key, claim):
                    groups[_label(file.base.words[key].meaning, claim)].append(key)
        sizes = Counter(
            (file.base.words[key].meaning, name)
            for key in file.before
            for name in {m.set for m in words[key].sets}
        )
        self._shown = set(groups)
        self._made = {name for _, name in sizes}
        for label, keys in groups.items():
            hits = Counter(name for key in keys for name in {m.set for m in words[key].sets})
            kinds = {(m.set, bool(m.morpheme)) for key in keys for m in words[key].sets}
            fits = [
                (
                    (name, label.of_morpheme) in kinds,
                    count / (len(keys) + sizes[label.meaning, name] - count),
                    name.label == label.text,
                    name,
                )
                for name, count in hits.items()
            ]
            if fits:
                self._sets[label] = name = max(fits)[-1]
                if name.meaning == GLOBAL and not self._restart:
                    self._sets.setdefault(label._replace(meaning=GLOBAL), name)
        self._numbered_alike = file.is_appended and all(
            label.text == name.label for label, name in self._sets.items()
        )

    def relabel(self, key: int, whole: bool) -> None:
        """Apply the labels that were added or taken away; or, for a `whole` word, all of them."""
        word, claims, row = self._theirs.words[key], self._claims[key], self._file.before.get(key)
        earlier = self._file.earlier_claims(key)
        meaning = self._file.base.words[key].meaning if row else word.meaning
        dropped = {
            m
            for claim in (earlier if whole else earlier - claims)
            for m in word.sets
            if m.set == self._sets.get(_label(meaning, claim))
            and claim.morpheme in (None, m.morpheme)
        }
        sets = set(word.sets - dropped)
        for claim in sorted(claims if whole else claims - earlier, key=repr):
            name = self._set_for(_label(word.meaning, claim), claim.is_loan)
            same = [
                m for m in dropped if m.set == name and not (claim.morpheme or claim.segment_slice)
            ]
            own = Membership(name, claim.doubtful, claim.morpheme or 0, claim.segment_slice or "")
            sets.update(m._replace(doubtful=claim.doubtful) for m in same or [own])
        self._theirs.words[key] = word.in_sets(frozenset(sets))

    def _set_for(self, label: _Label, is_loan: bool) -> SetName:
        anywhere = label._replace(meaning=GLOBAL)
        if found := self._sets.get(label) or self._sets.get(anywhere):
            return found
        is_global = not self.new.scope(label.meaning) and not self._restart
        name = self._new_set(label, self._rows[anywhere if is_global else label], is_loan)
        self._sets[anywhere if is_global else label] = name
        self._made.add(name)
        for key in self._rows[label] if label in self._shown else ():
            word = self._theirs.words[key]  # It was judged to be alone, and now has company.
            if not word.sets:
                self._theirs.words[key] = word.in_sets(frozenset([Membership(name)]))
        return name

    def _new_set(self, label: _Label, rows: list[int], is_loan: bool) -> SetName:
        decides = self._parts_decide or not label.of_morpheme
        typed = SetName(self.new.scope(label.meaning), label.text, is_loan, decides)
        if is_loan:
            origin = label._replace(text=label.text[1:])
            if source := self._sets.get(origin) or self._sets.get(origin._replace(meaning=GLOBAL)):
                return source._replace(label=f"-{source.label}", loan=True)
        members = self._now.get(typed, set())
        meanings = {self._dataset.words[key].meaning for key in members}
        if members.intersection(rows) or (self._numbered_alike and label.meaning in meanings):
            return typed
        if not members and typed not in self._then and typed not in self._made:
            self.new.reserve(typed)
            return typed
        name = self.new.name(label.meaning)
        self.remarks.append(
            f"The dataset has another set labelled {label.text}, which the file did not show, so "
            f"yours is labelled {name.label}."
        )
        return name._replace(label="-" * is_loan + name.label, loan=is_loan, makes_pairs=decides)
