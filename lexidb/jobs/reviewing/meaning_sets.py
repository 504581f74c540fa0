"""One meaning for review: its sets, aligned, with what is the user's and what a run proposes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from lexidb.align.sets import SetAligner
from lexidb.db.engine import Database
from lexidb.db.etymologies import RunLoan, aligned_morphemes, run_loans
from lexidb.db.results import RunWord
from lexidb.db.reviewing import judged_since_run
from lexidb.history.loans.claims import TAKEN
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.sets.shown import (
    Proposals,
    ShownSet,
    load_proposals,
    shown_etyma,
    shown_sets,
    users_rows,
)
from lexidb.jobs.editing.wording import note_of
from lexidb.lexicon.arrays import Words
from lexidb.lexicon.corrections import Part, is_judged, memberships
from lexidb.lexicon.records import BOUNDARIES
from lexidb.lexicon.state import State
from lexidb.lexicon.trained import GAP
from lexidb.readers.cells import denies_loan
from lexidb.sounds.aligned import AlignedRow, users_row
from lexidb.sounds.classes import sound_class
from lexidb.writers.report.colours import COLOUR_OF


@dataclass(slots=True)
class ReviewedWord:
    word_id: int
    morpheme: int
    """Its place in the word, from 1; or 0 for the whole word."""
    language: str
    meaning: str
    form: str
    segments: str
    """Of the whole word."""
    cells: list[str]
    """Its row of the alignment, without boundaries."""
    state: Literal["own", "proposed", "unplaced"]
    doubtful: bool
    loan: bool | None
    """The user's mark."""
    note: str
    other_sets: list[str]
    confidence: float | None = None
    """The run's, in a place that it proposes."""
    loan_evidence: str | None = None
    """Why the run takes it for a loan."""
    suggested_with: int | None = None
    """If the run disagrees with its place: a word of the set that the run has it with."""
    suggested_apart: bool = False
    """Whether the run keeps it apart from this set, and with no other."""


@dataclass
class ReviewedSet:
    label: str
    is_stored: bool
    words: list[ReviewedWord]
    aside: list[int]
    """The columns that are in brackets, from 0."""
    is_aligned_by_user: bool
    links: list[str] = field(default_factory=list)
    """The labels of the sets that it is linked with."""


@dataclass
class ReviewedMeaning:
    meaning: str
    revision: int
    run: int | None
    sets: list[ReviewedSet]
    sounds: list[tuple[str, str, str]]
    has_morpheme_rows: bool
    """Whether the user's alignments here go morpheme by morpheme."""
    of_etyma: bool
    """Whether the sets are whole etyma, with their words of other meanings."""


def review_meaning(
    db: Database,
    dataset: str,
    meaning: str,
    *,
    run: int | None = None,
    morphemes: bool = False,
    whole_sets: bool = False,
) -> ReviewedMeaning:
    """At the newest revision. `whole_sets` adds the words that its sets have in other meanings."""
    with db.read() as connection:
        loaded = Loaded(connection, dataset)
        loaded.load(meaning_id=[key := loaded.meaning_id(meaning)])
        own, of_etyma = set(loaded.old.words), not morphemes and loaded.takes_etyma(run)
        if of_etyma and run:
            loaded.load_etyma(run)
        elif whole_sets:
            loaded.load_fellows(own)
        state = loaded.new
        proposals = load_proposals(connection, loaded.head, state, run, morphemes, of_etyma)
        loans = run_loans(connection, run, TAKEN, own) if run else {}
        settled = judged_since_run(connection, run, state.words) if run else set()
        of_run = _run_rows(
            proposals, aligned_morphemes(connection, run, *own) if run and morphemes else []
        )
    shown = (shown_etyma if of_etyma else shown_sets)(state, proposals, own)
    by_name = {x.name: x for x in shown}
    for part in (part for part in proposals.segments if part.word not in own and not of_etyma):
        names = sorted(m.set for m in memberships(state.words[part.word], part.morpheme))
        if host := next((by_name[name] for name in names if name in by_name), None):
            host.parts.append(part)
    by_morphemes = _goes_by_morphemes(state)
    theirs = users_rows(state, proposals) if morphemes or not by_morphemes else {}
    rows = _aligned(state, proposals, shown, theirs, of_run)
    sets = [_described(state, proposals, x, rows, theirs, loans) for x in shown]
    _suggest(proposals, shown, sets, settled)
    sounds = coloured(set().union(*proposals.segments.values()))
    name = state.meanings[key].name
    return ReviewedMeaning(name, loaded.head.number, run, sets, sounds, by_morphemes, of_etyma)


def coloured(sounds: Iterable[str]) -> list[tuple[str, str, str]]:
    """Each sound with its class and the name of its colour."""
    classes = {x: sound_class(x) for x in sorted(sounds)}
    return [(x, name, COLOUR_OF.get(name, "other")) for x, name in classes.items()]


def prepare_aligner() -> None:
    """Load or compile the kernels that the first review would wait for."""
    none = np.zeros(2, np.int64)
    words = Words([""], [""], none, none, [("p", "a"), ("a",)], "phonetic")
    SetAligner.of(words).align(np.arange(2), none)


def _run_rows(
    proposals: Proposals, morphemes: list[tuple[int, int, str]]
) -> dict[Part, AlignedRow]:
    texts, found = {(key, place): text for key, place, text in morphemes}, {}
    for part, row in proposals.rows.items():
        if isinstance(row, RunWord):
            found[part] = AlignedRow.stored(row.alignment, row.set_aside)
        elif text := texts.get(row[:2]):
            found[part] = AlignedRow.parse(text)
    return found


def _goes_by_morphemes(state: State) -> bool:
    """That shows in compounds whose rows are not as wide as the others of their set."""
    texts = ((word, users_row(word.extra)) for word in state.words.values() if word.extra)
    rows = [(word, AlignedRow.parse(text)) for word, text in texts if text.strip()]
    if not any(row.morphemes()[1:] and any(m.morpheme for m in x.sets) for x, row in rows):
        return False
    widths = {(m.set, len(row.cells)) for word, row in rows for m in memberships(word)}
    return not widths or len(widths) > len({name for name, _ in widths})


def _aligned(
    state: State,
    proposals: Proposals,
    shown: list[ShownSet],
    theirs: Mapping[Part, AlignedRow],
    of_run: Mapping[Part, AlignedRow],
) -> dict[Part, AlignedRow]:
    """A set keeps the user's rows, or else those of the run's set that most of it is in."""
    found = {
        part: AlignedRow([x for x in proposals.segments[part] if x not in BOUNDARIES])
        for own in shown
        for part in own.parts
    }
    given, shared = dict[Part, AlignedRow](), []
    for own in (own for own in shown if own.parts[1:]):
        keys = {part: proposals.rows[part].set_id for part in own.parts if part in of_run}
        main = Counter(keys.values()).most_common(1)
        given |= {x: theirs[x] for x in own.parts if x in theirs} or {
            x: of_run[x] for x, key in keys.items() if key == main[0][0]
        }
        if all(x in given and _sounds(given[x]) == found[x].cells for x in own.parts) and (
            kept := _without_empty_columns([given[x] for x in own.parts])
        ):
            found.update(zip(own.parts, kept, strict=True))
        else:
            shared.append(own)
    if not (parts := [part for own in shared for part in own.parts]):
        return found
    none = np.zeros(len(parts), np.int64)
    words = Words([""], [""], none, none, [proposals.segments[x] for x in parts], state.notation)
    sets = np.repeat(np.arange(len(shared)), [len(own.parts) for own in shared])
    rows = {at: given[part] for at, part in enumerate(parts) if part in given}
    aligner = SetAligner.of(words).with_brackets(rows, words).with_rows(rows, words, sets)
    columns, aside = (own.tolist() for own in aligner.aligned(np.arange(len(parts)), sets))
    first = 0
    for own in shared:
        last = first + sum(len(found[part].cells) for part in own.parts)
        places, width = iter(columns[first:last]), max(columns[first:last]) + 1
        bracketed = frozenset(columns[at] for at in range(first, last) if aside[at])
        for part in own.parts:
            cells = [GAP] * width
            for sound in found[part].cells:
                cells[next(places)] = sound
            found[part] = AlignedRow(cells, bracketed)
        first = last
    return found


def _sounds(row: AlignedRow) -> list[str]:
    return [cell for cell in row.cells if cell != GAP]


def _without_empty_columns(rows: list[AlignedRow]) -> list[AlignedRow]:
    """Nothing, if the rows are not of one alignment."""
    if len({(len(row.cells), row.aside) for row in rows}) > 1:
        return []
    columns = enumerate(zip(*(row.cells for row in rows), strict=True))
    kept = [at for at, column in columns if column.count(GAP) < len(rows)]
    aside = frozenset(place for place, at in enumerate(kept) if at in rows[0].aside)
    return [AlignedRow([row.cells[at] for at in kept], aside) for row in rows]


def _described(
    state: State,
    proposals: Proposals,
    shown: ShownSet,
    rows: Mapping[Part, AlignedRow],
    theirs: Mapping[Part, AlignedRow],
    loans: Mapping[int, RunLoan],
) -> ReviewedSet:
    words, name = [], shown.name
    for part in shown.parts:
        word, row, loan = state.words[part.word], proposals.rows.get(part), loans.get(part.word)
        sets, judged = memberships(word, part.morpheme), is_judged(word, part.morpheme)
        is_own = judged and bool(part.morpheme or not word.proposed_by)
        is_loan = word.loan or any(m.set.loan for m in memberships(word))
        words.append(
            own := ReviewedWord(
                *part[:2],
                state.languages[word.language].name,
                state.meanings[word.meaning].name,
                word.form,
                " ".join(word.segments(state.notation)),
                list(rows[part].cells),
                "own" if is_own else "proposed" if judged or row else "unplaced",
                any(m.doubtful and m.set == name for m in sets),
                is_loan or (False if word.extra and denies_loan(word.extra) else None),
                note_of(word),
                sorted({m.set.label + "?" * m.doubtful for m in sets if m.set != name}),
            )
        )
        if isinstance(row, RunWord) and not (is_own or row.given or part.word in proposals.mended):
            own.confidence = row.confidence
        if loan and not loan.given:
            donor = state.languages.get(loan.donor_language_id or 0)
            own.loan_evidence = (f"From {donor.name}: " if donor else "") + (loan.evidence or "")
    ends = ((x.b if x.a == name else x.a, x.doubtful) for x in state.links if name in x[:2])
    return ReviewedSet(
        name.label if name else shown.proposed_label,
        name is not None,
        words,
        sorted(rows[shown.parts[0]].aside),
        any(part in theirs for part in shown.parts),
        sorted(other.label + "?" * doubtful for other, doubtful in ends),
    )


def _suggest(
    proposals: Proposals, shown: list[ShownSet], sets: list[ReviewedSet], settled: set[int]
) -> None:
    """The run disagrees with a judged word if most of its set in the run is somewhere else.

    It has nothing to say of the `settled` words, which were judged with its proposals in view.
    """
    place = {part: at for at, own in enumerate(shown) for part in own.parts}
    keys = {part: row.set_id for part, row in proposals.rows.items() if part in place}
    sizes = Counter((key, place[part]) for part, key in keys.items())
    typical = {(key, place[part]): part.word for part, key in reversed(keys.items())}
    home, main = dict[int | None, int](), dict[int, int | None]()
    for (key, at), _ in sizes.most_common():
        home.setdefault(key, at)
        main.setdefault(at, key)
    for at, (own, described) in enumerate(zip(shown, sets, strict=True)):
        for part, word in zip(own.parts, described.words, strict=True):
            is_open = part in keys and word.state == "own" and part.word not in settled
            if not is_open or proposals.rows[part].given:
                continue
            if home[key := keys[part]] != at:
                word.suggested_with = typical[key, home[key]]
            else:
                word.suggested_apart = main[at] != key
