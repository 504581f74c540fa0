"""What a file would add to a dataset: everything, some words, or a version of judgements."""

from collections import Counter
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Any

import numpy as np

from lexidb.errors import Unsuitable
from lexidb.jobs.importing.append_gold import Labels, merge_gold
from lexidb.jobs.importing.matching import match_words, unmatched_meanings, with_stored_names
from lexidb.lexicon.columns import Indices, Objects
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Note
from lexidb.lexicon.rows import CognateSet, NamedWord
from lexidb.lexicon.stamps import OF_A_RUN
from lexidb.lexicon.tables import GLOBAL, Named
from lexidb.readers.limits import check_synonyms

_WRITTEN_ANYWAY = (
    "ipa",
    "value",
    "loan",
    "cogids",
    "glottocode",
    "concepticonid",
    "sourcetokens",
    *OF_A_RUN,
)


@dataclass
class Plan:
    file: ReadFile
    """With what was assumed and noted."""
    whole: Lexicon
    """The dataset as it is to be. What is new comes last in each table, with IDs for now."""
    judges: bool
    """Whether its judgements are a new version."""
    remarks: list[str] = field(default_factory=list)


def plan_append(file: ReadFile, stored: Lexicon, labels: Labels | None) -> Plan:
    file = with_stored_names(file, stored.languages.records(), stored.meanings.records())
    incoming, words, known = file.lexicon, file.lexicon.named_words(), stored.named_words()
    keys = (lambda w: (w.source_id, w.form), lambda w: w.form, lambda w: (w.source_id, _sounds(w)))
    matched = match_words(words, known, keys)
    whole = _extended(stored, incoming, [at for at in range(len(words)) if at not in matched])
    check_synonyms(*Counter(whole.meaning_names).most_common(1)[0])
    fresh = iter(range(len(stored), len(whole)))
    positions = [matched[at] if at in matched else next(fresh) for at in range(len(words))]
    file.notes.extend(unmatched_meanings(incoming, stored) + _edited_words(words, known, matched))
    merged = merge_gold(whole, file, positions, labels)
    remarks = [f"{len(matched):,} of the file's words were there already."] if matched else []
    if len(whole) > len(stored) and incoming.notation != stored.notation:
        remarks.append(
            f"The dataset's notation is {stored.notation}, and the file's is {incoming.notation}: "
            "its words are scored as they are (see --notation and --profile)."
        )
    return Plan(file, merged, judgements_of(merged) != judgements_of(whole), remarks)


def _extended(stored: Lexicon, incoming: Lexicon, new: list[int]) -> Lexicon:
    """With some of the incoming words, unjudged, and the languages and meanings that it lacks."""
    rows = np.array(new, np.int64)
    used = stored.languages.id, stored.meanings.id, stored.words.id, stored.sets.meaning
    last = max(int(ids.max(initial=0)) for ids in used)

    def added(known: Named, others: Named, names: Objects) -> tuple[Named, Indices]:
        fresh = others[np.array([name not in known.id_of for name in others.name], np.bool_)]
        both = known + replace(fresh, id=fresh.id + last)
        return both, np.array([both.id_of[name] for name in names[rows]], np.int64)

    languages, language = added(stored.languages, incoming.languages, incoming.language_names)
    meanings, meaning = added(stored.meanings, incoming.meanings, incoming.meaning_names)
    words, unjudged = incoming.words[rows], np.zeros(len(rows), np.bool_)
    words = replace(words, id=words.id + last, language=language, meaning=meaning, judged=unjudged)
    return replace(stored, languages=languages, meanings=meanings, words=stored.words + words)


def plan_judgements(file: ReadFile, stored: Lexicon, file_name: str) -> Plan:
    """The file's labels, moved to the stored words that its rows stand for."""
    file = with_stored_names(file, stored.languages.records(), stored.meanings.records())
    incoming, words, known = file.lexicon, file.lexicon.named_words(), stored.named_words()
    if not incoming.words.judged.any():
        raise Unsuitable(f"{file_name} has no cognate labels, in a column such as COGID.")
    keys = (lambda w: (w.source_id, w.form), lambda w: w.form, lambda w: w.source_id, _sounds)
    matched = match_words(words, known, keys)
    rows, judged = np.array(sorted(matched), np.int64), np.zeros(len(stored), np.bool_)
    places = [matched[at] for at in rows.tolist()]
    found = incoming.subset(rows).without_empty_sets()
    judged[places] = found.words.judged
    if not judged.any():
        raise Unsuitable(f"No labelled row of {file_name} is a word of this dataset.")
    scopes = {key: stored.meanings.id_of[name] for key, name in found.meanings.name_of.items()}
    sets = [
        own._replace(
            meaning=scopes.get(own.meaning, GLOBAL),
            members=sorted(
                (m._replace(word=places[m.word]) for m in own.members), key=itemgetter(0)
            ),
        )
        for own in found.cognate_sets()
    ]
    file.notes.extend(_unmatched_words(words, known, matched))
    file.notes.extend(untaken := _other_edits(words, known, matched, file.stamps))
    remarks = ["Only labels are taken. `lexidb update` takes the other edits too."] * bool(untaken)
    whole = replace(stored, words=replace(stored.words, judged=judged))
    links = found.links_by_position() or _kept_links(stored, sets)
    return Plan(file, whole.with_sets(sets, links), True, remarks)


def judgements_of(lexicon: Lexicon) -> list[Any]:
    """In a form that depends neither on IDs nor on the order of the sets."""
    names, places = lexicon.meanings.name_of, lexicon.member_sets
    members = [row[1:] for row in replace(lexicon.members, word=lexicon.member_words).rows()]
    starts = np.searchsorted(places, np.arange(len(lexicon.sets) + 1)).tolist()
    sets = [
        (names.get(meaning, ""), label, makes_pairs, sorted(members[starts[at] : starts[at + 1]]))
        for at, (_, label, meaning, _, makes_pairs) in enumerate(lexicon.sets.rows())
    ]
    links = [(sets[a][:2], sets[b][:2], doubtful) for a, b, doubtful in lexicon.links_by_position()]
    return [np.flatnonzero(lexicon.words.judged).tolist(), sorted(sets), sorted(links)]


def _kept_links(stored: Lexicon, sets: list[CognateSet]) -> list[tuple[int, int, bool]]:
    """A table cannot hold links. Those between two sets that are still there, by label, stay."""
    places = {(s.label, m.word): at for at, s in enumerate(sets) for m in s.members}
    earlier = stored.cognate_sets()

    def place(number: int) -> int | None:
        keys = ((earlier[number].label, m.word) for m in earlier[number].members)
        return next((places[key] for key in keys if key in places), None)

    ends = ((place(a), place(b), doubtful) for a, b, doubtful in stored.links_by_position())
    return [(a, b, doubtful) for a, b, doubtful in ends if a is not None and b is not None]


def _other_edits(
    incoming: list[NamedWord], stored: list[NamedWord], matched: dict[int, int], stamps: list[str]
) -> list[Note]:
    """Cells that differ from the stored word's. Those of an export may be a run's, or made up."""
    notes = []
    for position, at in matched.items():
        new, old = incoming[position], stored[at]
        cells, known = (
            {header_key(h): (h, c.strip()) for h, c in w.extra.items()} for w in (new, old)
        )
        is_of_a_run = stamps and stamps[position] and "confidence" in " ".join(cells)
        edits = [
            f"{header} {cell!r}"
            for key, (header, cell) in cells.items()
            if cell != known.get(key, ("", ""))[1]
            and key not in _WRITTEN_ANYWAY
            and not header.startswith("SOURCE_")
            and not (is_of_a_run and "alignment" in key)
        ]
        if new.form == old.form and _sounds(new) not in (
            _sounds(old),
            old.written("spelling").segments,
        ):
            edits.append(f"the segments {' '.join(_sounds(new))}")
        if new.loan != old.loan and (new.loan or "loan" in known):
            edits.append(f"that it is {'a' if new.loan else 'no'} loan")
        if edits:
            message = f"Not taken for {_named(old)}: {', '.join(edits)}."
            notes.append(Note(new.line, "not taken", message, new.raw))
    return notes


def _sounds(word: NamedWord) -> tuple[str, ...]:
    return word.written("phonetic").segments


def _edited_words(
    incoming: list[NamedWord], stored: list[NamedWord], matched: dict[int, int]
) -> list[Note]:
    """Where the file seems to correct a stored word, which appending never does."""
    taken = set(matched.values())
    left = {(w.language, w.meaning): w for i, w in enumerate(stored) if i not in taken}
    notes = []
    for position, word in enumerate(incoming):
        if position in matched:
            old = stored[matched[position]]
            if word.phonetic and old.phonetic and _sounds(word) != _sounds(old):
                message = f"{word.form!r} keeps its stored segments, {' '.join(_sounds(old))}."
                notes.append(Note(word.line, "stored already", message, word.raw))
        elif other := left.get((word.language, word.meaning)):
            message = f"{word.language} {word.form!r} is added beside the stored {other.form!r}."
            notes.append(Note(word.line, "synonym", message, word.raw))
    return notes


def _unmatched_words(
    incoming: list[NamedWord], stored: list[NamedWord], matched: dict[int, int]
) -> list[Note]:
    notes = []
    for position, word in enumerate(incoming):
        if position not in matched:
            message = f"Skipped: the dataset has no {_named(word)}. To add words, use --append."
            notes.append(Note(word.line, "no such word", message, word.raw))
        elif (old := stored[matched[position]]).form != word.form and _sounds(old) != _sounds(word):
            message = f"The label of {word.form!r} goes to the stored {_named(old)}, by its ID."
            notes.append(Note(word.line, "form differs", message, word.raw))
    taken = set(matched.values())
    return notes + [
        Note(None, "not in file", f"{_named(word)} is unjudged in this version.", word.raw)
        for position, word in enumerate(stored)
        if position not in taken
    ]


def _named(word: NamedWord) -> str:
    return f"{word.language} {word.form!r} for {word.meaning!r}"
