"""`lexidb edit`: a small change, made directly. Only the words concerned are loaded.

Each kind of change is a class. A word is given by its word_id, or as LANGUAGE:MEANING[:FORM]. A set
is given by its label, or by one of its words in the second way.
"""

from pathlib import Path
from typing import Protocol

from lexidb.db.engine import Database
from lexidb.errors import BadArgument, NotFound, option, suggestion
from lexidb.jobs.editing.ancestor.forms import AcceptForms
from lexidb.jobs.editing.ancestor.laws import TakeLaws
from lexidb.jobs.editing.ancestor.patterns import MergePatterns, NamePatterns
from lexidb.jobs.editing.answering import AnswerQuestion
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.revising import Revised, check_revision
from lexidb.jobs.editing.sets.accepting import AcceptRun
from lexidb.jobs.editing.sets.direct import ConfirmSets, MergeSets, MoveWord, RenameSet, SplitWords
from lexidb.jobs.editing.undoing import Undo
from lexidb.jobs.editing.word_edits import AddWord, Delete, Merge, Rename, Segment, SetFields
from lexidb.lexicon.names import Names

USAGE = {
    "set": "WORD FIELD=VALUE...",
    "add": "LANGUAGE MEANING FORM",
    "move": "WORD LABEL|WORD|new|none",
    "merge-sets": "SET SET...",
    "split": "WORD...",
    "confirm": "SET...",
    "answer": "WORD WORD yes|no|unsure|none",
    "delete": "word|language|meaning NAME",
    "rename": "language|meaning|set NAME NEW_NAME",
    "merge": "language|meaning NAME OTHER",
    "segment": "PROFILE",
    "accept": "RUN",
    "name-pattern": "RUN PATTERN[,PATTERN] SOUND",
    "merge-patterns": "RUN PATTERN PATTERN...",
    "split-pattern": "RUN PATTERN SOUND CONTEXT",
    "accept-forms": "RUN [LABEL[=FORM]]...",
    "laws": "FILE|RUN",
    "undo": "REVISION",
}
_TAKEN_BY = {
    "languages": ("segment",),
    "meanings": ("accept", "merge-sets", "confirm", "rename", "accept-forms"),
    "replace": ("accept",),
}


class Edit(Protocol):
    def apply(self, loaded: Loaded) -> str:
        """Load the words concerned and change them. Says what it did."""


def edit(
    db: Database,
    dataset: str,
    action: Edit | str,
    *arguments: str | int | Path,
    languages: Names = None,
    meanings: Names = None,
    replace: bool = False,
    message: str | None = None,
    author: str | None = None,
    dry_run: bool = False,
    expected_revision: int | None = None,
    seen_revision: int | None = None,
) -> Revised:
    """Make a change, which is an object or else an action of `lexidb edit` with its arguments.

    `languages` limits `segment`. `meanings` limits `accept`, and says where to find a set's label.
    With `replace`, `accept` puts the run's sets in place of the judgements that there are.
    Nothing is stored if anything has changed since `expected_revision`, or if the words that the
    change relies on have since `seen_revision`.
    """
    if isinstance(action, str):
        action = _parsed(action, list(map(str, arguments)), languages, meanings, replace)
    elif arguments or languages is not None or meanings is not None or replace:
        raise BadArgument(f"{type(action).__name__} holds its own arguments, so give no others.")
    writes = db.exists() and not dry_run
    with db.write(f"The edit of {dataset} is stored.") if writes else db.read() as connection:
        loaded = Loaded(connection, dataset, seen_revision, author)
        check_revision(loaded.head, expected_revision)
        try:
            said = action.apply(loaded)
        except (NotFound, BadArgument) as error:  # It may have been right when it was made.
            loaded.check_seen(everything=isinstance(error, NotFound))
            raise
        loaded.check_seen()
        return loaded.finish(message or said, dry_run)


def _parsed(
    action: str, texts: list[str], languages: Names, meanings: Names, replace: bool
) -> Edit:
    action = action.lower().replace("_", "-")
    if action not in USAGE:
        raise NotFound(f"There is no edit {action!r}.{suggestion(action, USAGE)}")
    wanted = sum(not own.startswith("[") for own in USAGE[action].split())
    if len(texts) != wanted and not (USAGE[action].endswith("...") and len(texts) > wanted):
        raise BadArgument(f"Give: {action} {USAGE[action]}")
    for name, given in zip(_TAKEN_BY, (languages, meanings, replace or None), strict=True):
        if given is not None and action not in _TAKEN_BY[name]:
            raise BadArgument(f"{option(name)} is for `edit {'`, `edit '.join(_TAKEN_BY[name])}`.")
    match [action, *texts]:
        case ["set", word, *assignments]:
            return SetFields(word, dict(map(_assignment, assignments)))
        case ["add", language, meaning, form]:
            return AddWord(language, meaning, form)
        case ["move", word, target]:
            return MoveWord(word, target)
        case ["merge-sets", *sets]:
            return MergeSets(sets, meanings)
        case ["split", *words]:
            return SplitWords(words)
        case ["confirm", *sets]:
            return ConfirmSets(sets, meanings)
        case ["answer", one, other, answer]:
            return AnswerQuestion(one, other, answer)
        case ["delete", kind, name]:
            return Delete(kind, name)
        case ["rename", kind, name, new]:
            return (
                RenameSet(name, new, meanings) if kind.lower() == "set" else Rename(kind, name, new)
            )
        case ["merge", kind, name, other]:
            return Merge(kind, name, other)
        case ["segment", profile]:
            return Segment(profile, languages)
        case ["name-pattern", run, patterns, sound]:
            return NamePatterns(run, _patterns(patterns), sound)
        case ["merge-patterns", run, *numbers]:
            return MergePatterns(run, _patterns(",".join(numbers)))
        case ["split-pattern", run, patterns, sound, context]:
            return NamePatterns(run, _patterns(patterns), sound, context)
        case ["accept-forms", run, *labels]:
            corrections = dict(_assignment(own) for own in labels if "=" in own)
            return AcceptForms(
                run, [own for own in labels if "=" not in own], meanings, corrections
            )
        case ["laws", source]:
            return TakeLaws(source)
        case ["undo", number] if number.isdecimal() and len(number) < 10:
            return Undo(int(number))
        case ["undo", number]:
            raise BadArgument(f"Give the number of a revision, not {number!r}.")
    return AcceptRun(texts[0], meanings, replace)


def _patterns(text: str) -> list[int]:
    numbers = text.replace(",", " ").split()
    if not all(own.isdecimal() and len(own) < 10 for own in numbers):
        raise BadArgument(f"Give the numbers of patterns, such as 3 or 3,7, and not {text!r}.")
    return list(map(int, numbers))


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise BadArgument(f"Give FIELD=VALUE, not {text!r}.")
    return name, value
