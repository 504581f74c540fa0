"""From the labels that were edited in a file to corrections of the dataset's sets.

A label means the words that have it in the file, and never the stored set of that name. So a word
that was given a label joins the set that those words are in now, whatever has happened since.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from lexidb.errors import Clash
from lexidb.jobs.editing.sets.changes import LabelChanges, Move
from lexidb.jobs.editing.sets.labels import Label, Labels, Past
from lexidb.jobs.editing.sets.wording import LEFT_UNJUDGED, company, grouped, named
from lexidb.lexicon.corrections import Corrections, Group, Part, memberships
from lexidb.lexicon.sets import NewSets, relabelled, rename_sets
from lexidb.lexicon.state import Membership, SetName, State
from lexidb.lexicon.tables import GLOBAL


@dataclass
class Corrected:
    lexicon: State
    clashes: dict[int, Clash] = field(default_factory=dict)
    """By word."""
    remarks: list[str] = field(default_factory=list)
    touched: set[int] = field(default_factory=set)
    restored: set[int] = field(default_factory=set)
    """The words whose corrections were taken back."""


def correct(
    labels: Labels, past: Past, dataset: State, merged: State, file_wins: bool
) -> Corrected:
    """`merged` has the file's other edits. Unless the file wins, a word that clashes stays put."""
    if not labels.edited():
        return Corrected(merged)
    changes, clashes = LabelChanges(labels, past, dataset, merged), dict[int, Clash]()
    while True:
        result = _Correcting(changes, merged, set(clashes)).carry_out()
        if file_wins or result.clashes.keys() <= clashes.keys():
            result.clashes |= clashes
            return result
        clashes |= result.clashes


class _Correcting:
    def __init__(self, changes: LabelChanges, start: State, held_back: set[int]) -> None:
        self._changes, self._labels, self._start = changes, changes.labels, start
        self._standing = changes.standing
        self._held_back = held_back
        self._result = Corrected(start.copy())
        self._words, self._members = self._result.lexicon.words, changes.members
        linked = (name for link in start.links for name in link[:2])
        self._taken = {*self._members, *linked}
        known = [*self._taken, *changes.past.original.members()]
        self._new_sets = NewSets(known, start, self._labels.restart)
        self._moves = [own for move in changes.moves if (own := move.without(held_back)).movers]
        for move in self._moves:
            self._new_sets.reserve(self._typed(move))

    @cached_property
    def _sets(self) -> Corrections:
        """Made after the take-backs."""
        parts = [m.set for word in self._words.values() for m in word.sets if m.morpheme]
        has_whole = self._members or any(not x.of_morphemes for x in self._changes.groups)
        decide = any(name.makes_pairs for name in parts) if parts else not has_whole
        return Corrections(self._result.lexicon, self._new_sets, decide and not self._labels.run)

    def carry_out(self) -> Corrected:
        self._take_back()
        self._fill_in()
        plans = [(move, self._destination(move)) for move in self._moves]
        settled = {x[:2] for move, name in plans if name for x in self._settle(move, name)}
        for part, labels in self._changes.leaving.items():
            if part.word not in self._held_back and part[:2] not in settled:
                self._leave(part, labels)
        for move, name in plans:
            if name and move.is_merge:
                self._sets.move(move.movers, name)
                self._sets.merge([*move.hosts, *move.movers], name)
                self._result.touched |= {part.word for part in move.hosts}
            elif name:
                self._sets.move(move.movers, name)
                steady = filter(self._standing.is_steady, move.hosts)
                waiting = [part for part in steady if not self._sets.is_judged(part)]
                self._sets.fill(waiting, name, self._labels.run)
        for move, name in sorted(plans, key=lambda plan: plan[0].label.is_loan):
            if name is None:
                self._split(move)
        if not self._labels.are_names:
            self._restore_labels()
        self._find_overruled([move for move, name in plans if name is None])
        self._find_stranded()
        clashes = self._result.clashes
        for move in self._moves:
            if move.is_merge and any(x.word in clashes for x in (*move.hosts, *move.movers)):
                self._clash(
                    move, "That is part of a merge of sets, which is stored only as a whole."
                )
        return self._result

    def _take_back(self) -> None:
        """Each word goes back to the words that it was with, wherever those are now."""
        changes, original = self._changes, self._changes.past.original
        self._result.restored = (changes.taken_back | changes.returning) - self._held_back
        keys = changes.to_restore - self._held_back
        earlier = original.members() if keys else {}
        names: dict[SetName, SetName] = {}

        def now(name: SetName, meaning: int) -> SetName:
            fellows = (earlier[name] & self._words.keys()) - keys - changes.corrected
            sets = [{m.set for m in self._words[key].sets} for key in fellows]
            if shared := set.intersection(*sets) if sets else set():
                alike = [own for own in shared if own.makes_pairs == name.makes_pairs]
                return name if name in shared else min(alike, default=name)
            others = self._members.get(name, set()) - keys
            is_anothers = others.isdisjoint(fellows) and not others.isdisjoint(self._labels.after)
            if is_anothers or name.meaning not in (GLOBAL, meaning):
                return self._new_sets.name(meaning)._replace(makes_pairs=name.makes_pairs)
            return name

        for key in sorted(keys):
            then, word = original.words[key], self._words[key]
            for m in sorted(then.sets):
                names[m.set] = names.get(m.set) or now(m.set, word.meaning)
        for key in keys:
            then = original.words[key]
            sets = frozenset(m._replace(set=names[m.set]) for m in then.sets)
            self._words[key] = self._words[key].judged_as(then._replace(sets=sets))

    def _fill_in(self) -> None:
        """In a meaning that was reviewed, the run's sets stand for the words with no judgement."""
        changes, filled, left = self._changes, 0, 0
        reviewed = changes.reviewed(self._held_back)
        for label, parts in changes.groups.items() if reviewed else ():
            hosts = [
                part
                for part in parts
                if (self._words[part.word].meaning, label.of_morphemes) in reviewed
                and part.word not in self._held_back
                and not changes.is_mover(label, part)
            ]
            steady = list(filter(self._standing.is_steady, hosts))
            if waiting := [
                x for x in steady if not self._sets.is_judged(x) and changes.may_fill(x)
            ]:
                judged = list(filter(self._sets.is_judged, steady))
                taken = []
                if judged or len(steady) == len(hosts):
                    taken = self._sets.confirm([*judged, *waiting], label.text, self._labels.run)
                if not label.of_morphemes:
                    filled, left = filled + len(taken), left + len(waiting) - len(taken)
        if filled:
            self._remark(
                f"In the meanings that you corrected, {filled:,} other word(s) had no judgement. "
                f"They take their sets from run {self._labels.run}."
            )
        if left:
            self._remark(LEFT_UNJUDGED.format(left))

    def _destination(self, move: Move) -> SetName | None:
        """The set that the movers join, or None if they form their own."""
        sets = self._sets
        found = sets.groups(move.hosts, move.label.text)
        self._result.touched |= {part.word for part in move.movers}
        if not found:
            if any(map(self._standing.is_contested, move.hosts)):
                self._clash(move, "The judgements of those words have been withdrawn since.")
            return None if move.hosts else self._named_set(move)
        name = found[0][0] or sets.set_for(found[0][1][0])
        judged = [part for _, own in found for part in own]
        if len(judged) < len(move.hosts) and not any(map(self._standing.is_steady, judged)):
            others = grouped(self._start, found)
            self._clash(move, f"Only some of those words have been judged since: {others}.")
        if found[1:] and move.is_merge:
            if any(map(self._standing.is_contested, move.hosts)):
                others = grouped(self._start, found)
                self._clash(move, f"Somebody has corrected those words since, into: {others}.")
            self._remark(f"To merge the sets, these are joined: {grouped(self._start, found)}.")
        elif found[1:]:
            name = self._among_several(move, found) or name
        if strangers := move.left_behind & sets.members[name]:
            apart = named(self._start, sorted(strangers))
            self._clash(
                move,
                f"The dataset has those words in one set with {apart}. If the file is "
                "preferred, they are split off from that set.",
            )
            return None
        return name

    def _among_several(self, move: Move, found: list[Group]) -> SetName | None:
        """The movers stay where they are, if some of their hosts are there too."""
        theirs = grouped(self._start, found)
        own = set.intersection(*map(self._sets.sets_of, move.movers))
        is_steady = all(map(self._standing.is_steady, move.hosts))
        for name, _ in found if is_steady and self._labels.run else ():
            if name in own:
                self._remark(
                    f"The dataset already has {named(self._start, move.words())} in the set "
                    f"{name.label}. It keeps apart the words of {move.label.text}: {theirs}. "
                    "`lexidb edit DATASET merge-sets` joins sets."
                )
                return name
        self._clash(
            move,
            f"The dataset has those words in {len(found)} sets: {theirs}. If the file is "
            "preferred, the first of these is joined.",
        )
        return None

    def _named_set(self, move: Move) -> SetName | None:
        """The stored set that a label means although no other word of the file has it."""
        name = self._typed(move)
        meanings = {self._words[key].meaning for key in self._sets.members[name]}
        is_shown = self._labels.shows_stored and move.label not in self._changes.earlier
        return name if is_shown and self._words[move.movers[0].word].meaning in meanings else None

    def _typed(self, move: Move) -> SetName:
        scope = self._new_sets.scope(self._words[move.movers[0].word].meaning)
        return SetName(scope, move.label.text, move.label.is_loan)

    def _settle(self, move: Move, name: SetName) -> Iterator[Part]:
        """A word that is in its new set already keeps the further sets that a run could not show.

        It leaves just those that have words which it was taken away from. Gives these words.
        """
        sets = self._sets
        for part in move.movers if self._labels.shows_run(move.label.of_morphemes) else ():
            own = memberships(self._words[part.word], part.morpheme)
            if name in {m.set for m in own} and self._standing.is_steady(part):
                gone = (m for m in own if m.set == name or sets.members[m.set] & move.left_behind)
                sets.leave(part, list(gone))
                yield part

    def _leave(self, part: Part, labels: list[Label]) -> None:
        """Out of the sets that those labels stood for. A run's label stands for all that it has."""
        changes, word = self._changes, self._words[part.word]
        own = memberships(word, part.morpheme)
        self._result.touched.add(part.word)
        if self._standing.is_placed_anew(part):
            if not changes.is_placed(part) and self._standing.has_hidden_judgement(part):
                why = "The label that was cleared is the run's, and the judgement is not."
                self._add_clash(part, "no label", why)
            self._sets.leave(part)
            return

        def fit(label: Label, m: Membership) -> tuple[object, ...]:
            shown = {x.word for x in changes.earlier[label]}
            return m.set.label == label.text, -len(shown ^ self._members.get(m.set, set())), m

        gone = {max(own, key=lambda m: fit(label, m)).set for label in labels if own}
        self._sets.leave(part, {m for m in own if m.set in gone})

    def _split(self, move: Move) -> None:
        sets, changes, label = self._sets, self._changes, move.label
        parts = [*move.movers, *move.hosts]
        typed = self._typed(move)._replace(makes_pairs=sets.decides(parts[0]))
        if label.is_loan and (source := self._lender(label)):
            typed = source._replace(label=f"-{source.label}", loan=True)
            if sets.members[typed] and not self._labels.run:
                sets.move(parts, typed)
                return
        is_among = changes.seen_among(move)
        is_free = not sets.members[typed] and (self._labels.are_names or typed not in self._taken)
        is_free = is_free and bool(label.text)
        had = {m.set for part in parts for m in self._start.words[part.word].sets}
        is_cut_off = any(sets.members[x] and not any(map(is_among, sets.members[x])) for x in had)
        if is_free and self._labels.are_names and not is_cut_off:
            sets.move(parts, typed)
            return
        wanted = typed
        if not is_free:
            text = self._new_sets.name(self._words[parts[0].word].meaning).label
            wanted = typed._replace(label="-" * typed.loan + text)
        name = sets.split(parts, is_among, wanted)
        sets.unlink(name, move.left_behind)
        self._result.touched |= {part.word for part in parts}
        if not label.text:
            return
        if name not in (typed, wanted):
            self._remark(
                f"Your set {label.text} keeps the label {name.label}, which its words have. "
                "`lexidb edit DATASET rename set` changes a label."
            )
        elif name != typed and not move.hosts:
            self._remark(
                f"The dataset has another set labelled {label.text}, so yours is labelled "
                f"{name.label}."
            )

    def _lender(self, label: Label) -> SetName | None:
        """The stored set of the words that the label -7 calls 7."""
        source = label._replace(text=label.text[1:], is_loan=False)
        found = self._sets.groups(self._changes.groups.get(source, ()), source.text)
        return found[0][0] if found else None

    def _restore_labels(self) -> None:
        """A set that is put together again, in whatever steps, has its first label."""
        lexicon, now = self._result.lexicon, self._sets.members
        names = {
            new: old
            for old, new in relabelled(self._changes.past.original, lexicon).items()
            if not now[old] and now[new] != self._members.get(new) and old[2:4] == new[2:4]
            if old.meaning == new.meaning
        }
        rename_sets(lexicon, names)

    def _find_overruled(self, splits: list[Move]) -> None:
        """Words that somebody else has placed since, and that the file would place otherwise."""
        changes = self._changes

        def is_changed(part: Part) -> bool:
            old, new = self._start.words[part.word], self._words[part.word]
            return memberships(old, part.morpheme) != memberships(new, part.morpheme)

        parts = {*changes.leaving, *(Part(key) for key in changes.to_restore)}
        parts.update(x for move in self._moves if move.is_merge for x in move.hosts)
        for part in sorted(parts):
            if (
                part.word not in self._held_back
                and self._standing.is_contested(part)
                and is_changed(part)
            ):
                self._add_clash(part, changes.shown_company(part))
        for move in splits:
            if any(map(self._standing.is_contested, move.movers)) and any(
                map(is_changed, move.movers)
            ):
                self._clash(move)

    def _find_stranded(self) -> None:
        """Somebody else has put a word with these, which most of them now leave behind."""
        changes, leavers = self._changes, defaultdict[SetName, list[Part]](list)
        for part in changes.leaving:
            old, new = (x[part.word].sets for x in (self._start.words, self._words))
            for name in {m.set for m in old} - {m.set for m in new}:
                leavers[name] += [part] * (not self._standing.is_contested(part))
        for name, parts in leavers.items():
            rest = self._members[name] & self._sets.members[name]
            newcomers = sorted(rest & changes.newcomers(name))
            if newcomers and len(parts) >= len(rest) - len(newcomers):
                why = (
                    f"{named(self._start, newcomers)} joined that set since, and would stay there."
                )
                for part in parts:
                    self._add_clash(part, changes.shown_company(part), why)

    def _clash(self, move: Move, why: str = "") -> None:
        for part in move.movers:
            self._add_clash(part, self._changes.shown_company(part), why)

    def _add_clash(self, part: Part, in_file: str, why: str = "") -> None:
        start, key = self._start, part.word
        what = start.title(start.words[key]) + f" (word {key})" * (key > 0)
        where = f"set of morpheme {part.morpheme}" if part.morpheme else "set"
        stored = company(start, self._members, part)
        self._result.clashes.setdefault(key, Clash(what, where, stored, in_file, why))

    def _remark(self, text: str) -> None:
        self._result.remarks.append(text)
