"""A meaning's sets as a reviewer sees them: her judgements, and a run's proposals for the rest."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from lexidb.db.engine import Connection
from lexidb.db.etymologies import RunMorpheme, run_morphemes
from lexidb.db.results import RunWord, run_words
from lexidb.db.reviewing import is_finished_run
from lexidb.db.revisions import Revision
from lexidb.errors import NotFound
from lexidb.jobs.editing.morphemes import morphemes_of, with_numbered_morphemes
from lexidb.jobs.editing.sets.regrouping import regrouped
from lexidb.lexicon.corrections import Corrections, Part
from lexidb.lexicon.records import Segments
from lexidb.lexicon.sets import NewSets
from lexidb.lexicon.state import SetName, State
from lexidb.sounds.aligned import AlignedRow, users_row


@dataclass
class ShownSet:
    name: SetName | None
    """None if it is only proposed, or is a word that is in no set."""
    parts: list[Part] = field(default_factory=list)
    proposed_label: str = ""


class Proposals(NamedTuple):
    """Of whole words, or of morphemes."""

    segments: dict[Part, Segments]
    """Of every part that there is to place."""
    rows: dict[Part, RunWord | RunMorpheme]
    """Of those that the run has placed. Where etyma are reviewed, they stand for the sets."""
    mended: dict[int, tuple[int, str]]
    """By word, the ID and the label of its set, if later answers have changed that."""


def load_proposals(
    connection: Connection,
    head: Revision,
    state: State,
    run: int | None,
    of_morphemes: bool,
    of_etyma: bool,
) -> Proposals:
    """For morphemes, this also gives `state` numbered morphemes in place of slices."""
    if run is not None and not is_finished_run(connection, head.dataset_id, run):
        raise NotFound(f"{head.dataset} has no finished run {run}. It may have been deleted.")
    found = Proposals({}, {}, {})
    if not of_morphemes:
        found.segments.update((Part(k), x.segments(state.notation)) for k, x in state.words.items())
        rows = run_words(connection, run, *state.words) if run and state.words else {}
        if of_etyma:
            rows = {key: x._replace(set_id=x.whole_set) for key, x in rows.items()}
        found.rows.update((Part(key), x) for key, x in rows.items() if x.label is not None)
        if run and found.rows and not of_etyma:
            found.mended.update(regrouped(connection, head, run, rows))
        return found
    stored = run_morphemes(connection, run, *state.words) if run and state.words else {}
    for key, word in state.words.items():
        theirs = list(stored.get(key, ()))
        own = morphemes_of(word, state.notation, len(theirs))
        state.words[key] = with_numbered_morphemes(word, state.notation, own)
        for place, segments in enumerate(own, 1):
            found.segments[part := Part(key, place)] = segments
            if same := [row for row in theirs if row.segments == " ".join(segments)]:
                found.rows[part] = same[0]
                theirs.remove(same[0])
    return found


def users_rows(state: State, proposals: Proposals) -> dict[Part, AlignedRow]:
    """The user's own alignment of each part that has one."""
    counts, found = Counter(part.word for part in proposals.segments), {}
    for part in proposals.segments:
        if (cells := state.words[part.word].extra) and (text := users_row(cells).strip()):
            row = AlignedRow.parse(text)
            if not part.morpheme:
                found[part] = row
            elif len(pieces := row.morphemes()) == counts[part.word]:
                found[part] = pieces[part.morpheme - 1]
    return found


def shown_etyma(state: State, proposals: Proposals, words: Collection[int]) -> list[ShownSet]:
    """The sets that hold one of some words, with their words of other meanings."""
    return [x for x in shown_sets(state, proposals) if any(part.word in words for part in x.parts)]


def shown_sets(
    state: State, proposals: Proposals, words: Collection[int] | None = None
) -> list[ShownSet]:
    """Of some words or all, the largest first. Each part is in just one.

    A part that has no judgement goes with the judged parts of its set in the run, unless the
    judgements divide those.
    """
    parts = [part for part in proposals.segments if words is None or part.word in words]
    own = state.copy()
    own.words = {part.word: state.words[part.word] for part in parts}
    groups = Corrections(own, NewSets((), own)).groups(parts)
    found = [ShownSet(name, list(members)) for name, members in groups]
    place = {part: at for at, shown in enumerate(found) for part in shown.parts}
    by_run = defaultdict(list)
    for part in parts:
        if row := proposals.rows.get(part):
            by_run[proposals.mended.get(part.word) or (row.set_id, row.label or "")].append(part)
        elif part not in place:
            found.append(ShownSet(None, [part]))
    for (_, label), members in by_run.items():
        hosts = {place[part] for part in members if part in place}
        waiting = [part for part in members if part not in place]
        if len(hosts) == 1:
            found[hosts.pop()].parts += waiting
        elif waiting:
            found.append(ShownSet(None, waiting, label))
    for shown in found:
        shown.parts.sort(key=lambda part: (state.words[part.word].language, part))
    return sorted(found, key=lambda shown: (-len(shown.parts), min(shown.parts)))
