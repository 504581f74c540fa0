"""Merging what the reader of a report has decided.

A decision is about one word. The dataset's judgements of the other words stay as they are, even
where the run differs. Only words that have none take the run's sets, in a meaning where one moved.
"""

from collections import Counter, defaultdict

from lexidb.db.engine import Connection
from lexidb.db.load_state import load_state
from lexidb.db.revisions import find_dataset, has_revision, revision_of
from lexidb.db.store_revision import NewRevision
from lexidb.errors import LexidbError
from lexidb.jobs.editing.revising import Revised, checked_differences, merged_with
from lexidb.jobs.editing.wording import with_cell, with_loan, without_stale_cells
from lexidb.lexicon.merge import Side
from lexidb.lexicon.names import header_key
from lexidb.lexicon.sets import NewSets
from lexidb.lexicon.state import Lexeme, Lexicon, Membership, SetName
from lexidb.readers.cells import clean
from lexidb.readers.decisions import Decisions


def merge_decisions(
    connection: Connection,
    dataset: str,
    file: Decisions,
    name: str,
    message: str | None,
    author: str | None,
    prefer: Side | None,
    dry_run: bool,
) -> Revised:
    head = revision_of(connection, find_dataset(connection, dataset).id)
    if not has_revision(connection, head.dataset_id, file.revision, file.digest):
        raise LexidbError(
            f"{name} is from a report on {file.dataset}@{file.revision}, and {head.dataset} is "
            "another dataset, or a copy that has gone its own way."
        )
    base = load_state(connection, revision_of(connection, head.dataset_id, file.revision))
    named = {own.word_id for own in file.decisions}.union(*(own.word_ids for own in file.sets))
    if unknown := named - base.words.keys():
        raise LexidbError(f"{name} is damaged: {head.dataset} had no word {min(unknown)}.")
    ours, remarks = load_state(connection, head), []
    settled, theirs = _catch_up(file, base, ours), base.copy()
    if accepted := _move(file, ours, theirs, settled):
        remarks.append(
            f"In the meanings where a word was moved, {accepted:,} other word(s) had no judgement, "
            f"and take their sets from run {file.run}."
        )
    for key, _, loan, _ in file.decisions:
        if loan is not None:
            word = with_loan(theirs.words[key], "yes" if loan else "no")
            theirs.words[key] = without_stale_cells(base.words[key], word)
    merged, clashes = merged_with(name, base, ours, theirs, prefer)
    for key, *_, note in file.decisions:
        if note and key in merged.words:
            merged.words[key] = _with_note(merged.words[key], clean(note))
        elif note:
            remarks.append(f"{base.title(base.words[key])} is deleted. Its note was: {note}")
    found = checked_differences(ours, merged, is_whole=True)
    if found and not dry_run:
        revision = NewRevision(connection, head)
        revision.store(ours, merged, 0)
        head = revision.finish(
            message or f"Decisions from {name}", author or clean(file.by) or None
        )
    return Revised(head.dataset, head.number, found, dry_run, remarks + clashes)


def _catch_up(file: Decisions, base: Lexicon, ours: Lexicon) -> set[int]:
    """What has since been accepted from the run clashes with nothing, so `base` takes it in.

    Gives the other words that have been judged since.
    """
    others = set()
    for key in {key for own in file.sets for key in own.word_ids} & ours.words.keys():
        then, now = base.words[key], ours.words[key]
        if not then.judged and now.proposed_by == file.run:
            base.words[key] = then.in_sets(now.sets)._replace(proposed_by=file.run)
        elif not then.judged and now.judged:
            others.add(key)
    return others


def _move(file: Decisions, ours: Lexicon, theirs: Lexicon, settled: set[int]) -> int:
    """Change the sets of `theirs`. Gives how many words just take theirs from the run."""
    movers = defaultdict(list)
    for own in file.decisions:
        if own.set is not None:
            movers[own.set].append(own.word_id)
    passed = settled.union(*movers.values())
    then, now, accepted = theirs.members(), ours.members(), 0
    new = NewSets([*then, *now], theirs)
    for number, seen in enumerate(file.sets):
        hosts = [key for key in seen.word_ids if key not in passed and key in ours.words]
        unjudged = [key for key in hosts if not theirs.words[key].judged]
        if not (keys := [*movers[number], *unjudged]):
            continue
        if votes := Counter(name for key in hosts for name in _sets_of(theirs.words[key])):
            name = votes.most_common(1)[0][0]
        else:
            keys += hosts * bool(movers[number])  # They may have been judged to be alone.
            # The file may have been merged before, with fewer decisions.
            made = (x for x in now.keys() - then.keys() if x.makes_pairs and now[x] <= set(keys))
            meaning, label = theirs.words[keys[0]].meaning, seen.label * bool(seen.word_ids)
            name = min(made, default=None) or new.name(meaning, label)
        for key in keys:
            parts = (m for m in theirs.words[key].sets if m.morpheme)
            beside = (m._replace(set=m.set._replace(makes_pairs=False)) for m in parts)
            word = theirs.words[key].in_sets(frozenset([Membership(name), *beside]))
            theirs.words[key] = word._replace(proposed_by=file.run if key in unjudged else None)
        accepted += len(unjudged)
    return accepted


def _sets_of(word: Lexeme) -> list[SetName]:
    return sorted(m.set for m in word.sets if m.set.makes_pairs and not m.doubtful)


def _with_note(word: Lexeme, note: str) -> Lexeme:
    """After any that it has, so that notes never clash."""
    earlier = next((cell for name, cell in word.extra.items() if header_key(name) == "note"), "")
    if f"; {note}; " in f"; {earlier}; ":
        return word
    return with_cell(word, "NOTE", "; ".join(filter(None, [earlier, note])))
