"""What a file would add to a dataset: everything, some words, or a version of judgements."""

from collections import Counter
from dataclasses import dataclass, field, replace

from lexidb.errors import LexidbError
from lexidb.jobs.importing.append_gold import Labels, merge_gold
from lexidb.jobs.importing.matching import (
    first_lines,
    match_words,
    unmatched_meanings,
    with_stored_names,
)
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Gold, GoldSet, Link, Note, Word, WordList
from lexidb.lexicon.stamps import OF_A_RUN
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
    records: WordList
    """Only the languages, meanings and words to add, with what was assumed and noted."""
    gold: Gold | None
    """A new version of the judgements, for the stored words and then the added ones."""
    remarks: list[str] = field(default_factory=list)


def plan_append(incoming: WordList, stored: WordList, labels: Labels | None) -> Plan:
    incoming = with_stored_names(incoming, stored)
    keys = (lambda w: (w.source_id, w.form), lambda w: w.form, lambda w: (w.source_id, _sounds(w)))
    matched = match_words(incoming.words, stored.words, keys)
    new = [word for i, word in enumerate(incoming.words) if i not in matched]
    words = stored.words + new
    check_synonyms(*Counter(word.meaning for word in words).most_common(1)[0])
    fresh = iter(range(len(stored.words), len(words)))
    positions = [matched[i] if i in matched else next(fresh) for i in range(len(incoming.words))]
    incoming.notes += unmatched_meanings(incoming, stored) + _edited_words(
        incoming, stored, matched
    )
    gold = merge_gold(stored.gold, words, incoming, positions, labels)
    remarks = [f"{len(matched):,} of the file's words were there already."] if matched else []
    if new and incoming.notation != stored.notation:
        remarks.append(
            f"The dataset's notation is {stored.notation}, and the file's is {incoming.notation}: "
            "its words are scored as they are (see --notation and --profile)."
        )
    languages = first_lines(stored.words, "language")
    meanings = first_lines(stored.words, "meaning")
    added = replace(
        incoming,
        languages=[x for x in incoming.languages if x.name not in languages],
        meanings=[x for x in incoming.meanings if x.name not in meanings],
        words=new,
    )
    return Plan(added, None if gold == stored.gold else gold, remarks)


def plan_judgements(incoming: WordList, stored: WordList, file_name: str) -> Plan:
    """The file's labels, moved to the stored words that its rows stand for."""
    incoming = with_stored_names(incoming, stored)
    if not incoming.gold.judged:
        raise LexidbError(f"{file_name} has no cognate labels, in a column such as COGID.")
    keys = (lambda w: (w.source_id, w.form), lambda w: w.form, lambda w: w.source_id, _sounds)
    matched = match_words(incoming.words, stored.words, keys)
    judged = {matched[word] for word in incoming.gold.judged if word in matched}
    if not judged:
        raise LexidbError(f"No labelled row of {file_name} is a word of this dataset.")
    sets: list[GoldSet] = []
    number = {}
    for position, gold_set in enumerate(incoming.gold.sets):
        members = [replace(m, word=matched[m.word]) for m in gold_set.members if m.word in matched]
        if members:
            number[position] = len(sets)
            sets.append(replace(gold_set, members=sorted(members, key=lambda m: m.word)))
    links = [
        replace(link, set_a=number[link.set_a], set_b=number[link.set_b])
        for link in incoming.gold.links
        if link.set_a in number and link.set_b in number
    ]
    notes = incoming.notes + _unmatched_words(incoming, stored, matched)
    notes += (untaken := _other_edits(incoming, stored, matched))
    remarks = ["Only labels are taken. `lexidb update` takes the other edits too."] * bool(untaken)
    nothing = replace(incoming, languages=[], meanings=[], words=[], notes=notes)
    return Plan(nothing, Gold(judged, sets, links or _kept_links(stored.gold, sets)), remarks)


def _kept_links(gold: Gold, sets: list[GoldSet]) -> list[Link]:
    """A table cannot hold links. Those between two sets that are still there, by label, stay."""
    places = {(s.label, m.word): at for at, s in enumerate(sets) for m in s.members}

    def place(number: int) -> int | None:
        keys = ((gold.sets[number].label, m.word) for m in gold.sets[number].members)
        return next((places[key] for key in keys if key in places), None)

    ends = ((place(link.set_a), place(link.set_b), link.doubtful) for link in gold.links)
    return [Link(a, b, doubtful) for a, b, doubtful in ends if a is not None and b is not None]


def _other_edits(incoming: WordList, stored: WordList, matched: dict[int, int]) -> list[Note]:
    """Cells that differ from the stored word's. Those of an export may be a run's, or made up."""
    notes = []
    for position, at in matched.items():
        new, old = incoming.words[position], stored.words[at]
        cells, known = (
            {header_key(h): (h, c.strip()) for h, c in w.extra.items()} for w in (new, old)
        )
        edits = [
            f"{header} {cell!r}"
            for key, (header, cell) in cells.items()
            if cell != known.get(key, ("", ""))[1]
            and key not in _WRITTEN_ANYWAY
            and not header.startswith("SOURCE_")
            if not (new.stamp and "alignment" in key and "confidence" in " ".join(cells))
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


def _sounds(word: Word) -> tuple[str, ...]:
    return word.written("phonetic").segments


def _edited_words(incoming: WordList, stored: WordList, matched: dict[int, int]) -> list[Note]:
    """Where the file seems to correct a stored word, which appending never does."""
    taken = set(matched.values())
    left = {(w.language, w.meaning): w for i, w in enumerate(stored.words) if i not in taken}
    notes = []
    for position, word in enumerate(incoming.words):
        if position in matched:
            old = stored.words[matched[position]]
            if word.phonetic and old.phonetic and _sounds(word) != _sounds(old):
                message = f"{word.form!r} keeps its stored segments, {' '.join(_sounds(old))}."
                notes.append(Note(word.line, "stored already", message, word.raw))
        elif other := left.get((word.language, word.meaning)):
            message = f"{word.language} {word.form!r} is added beside the stored {other.form!r}."
            notes.append(Note(word.line, "synonym", message, word.raw))
    return notes


def _unmatched_words(incoming: WordList, stored: WordList, matched: dict[int, int]) -> list[Note]:
    notes = []
    for position, word in enumerate(incoming.words):
        if position not in matched:
            message = f"Skipped: the dataset has no {_named(word)}. To add words, use --append."
            notes.append(Note(word.line, "no such word", message, word.raw))
        elif (old := stored.words[matched[position]]).form != word.form and _sounds(old) != _sounds(
            word
        ):
            message = f"The label of {word.form!r} goes to the stored {_named(old)}, by its ID."
            notes.append(Note(word.line, "form differs", message, word.raw))
    taken = set(matched.values())
    return notes + [
        Note(None, "not in file", f"{_named(word)} is unjudged in this version.", word.raw)
        for position, word in enumerate(stored.words)
        if position not in taken
    ]


def _named(word: Word) -> str:
    return f"{word.language} {word.form!r} for {word.meaning!r}"
