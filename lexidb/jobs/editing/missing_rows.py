"""The rows that a file lacks: which are deleted, and which were only filtered out."""

from collections.abc import Collection, Mapping, Set
from typing import NamedTuple

from lexidb.errors import Message, NeedsChoice, command, option
from lexidb.jobs.editing.returned import Edited
from lexidb.lexicon.lines import FEW
from lexidb.lexicon.names import listed
from lexidb.lexicon.state import KINDS, State

_MOST_DELETED = 500


class Spared(NamedTuple):
    words: Set[int] = frozenset()
    names: Mapping[str, list[int]] = {}
    """The IDs of each "language" and "meaning" that the file lacks altogether."""
    remark: str = ""


def spare(name: str, file: Edited, dataset: State, keep_all: bool) -> Spared:
    """Put back into the file the words of each language or meaning that it lacks altogether.

    A few rows are deleted all the same if the file itself added them, or never had the rest.
    """
    missing = file.before.words.keys() - file.after.words.keys()
    if not missing:
        return Spared()
    names, words = {}, missing if keep_all else set()
    for kind in KINDS:
        present = {getattr(word, kind) for word in file.after.words.values()}
        present |= {getattr(x, kind) for k, x in file.before.words.items() if k not in missing}
        lacking = {key for key in missing if getattr(file.before.words[key], kind) not in present}
        others = {getattr(x, kind) for k, x in dataset.words.items() if k not in file.before.words}
        if len(lacking) <= FEW and not keep_all:
            lacking = {
                k for k in lacking - file.added if getattr(file.before.words[k], kind) not in others
            }
        names[kind] = sorted(
            {getattr(file.before.words[key], kind) for key in lacking} & dataset.named(kind).keys()
        )
        words |= lacking
    file.after.words |= {key: file.before.words[key] for key in words}
    if not (count := len(words & dataset.words.keys())):
        return Spared(words)
    whole = [
        f"the {kind}{'s' * bool(keys[1:])} " + listed([dataset.named(kind)[x].name for x in keys])
        for kind, keys in names.items()
        if keys
    ]
    what = f"has no word of {', or of '.join(whole)}" if whole else "lacks some rows"
    cure = (
        ""
        if keep_all
        else f" If they are to be deleted, give {option('allow_deletions')} to {command('update')}."
    )
    return Spared(
        words, names, Message(f"{name} {what}. The dataset keeps those {count:,} word(s).{cure}")
    )


def check_deletions(name: str, dataset: State, gone: Collection[int], dry_run: bool) -> list[str]:
    """A filtered sheet, saved by mistake, looks like the deletion of all the rest."""
    if len(gone) <= min(max(FEW, len(dataset.words) / 5), _MOST_DELETED):
        return []
    warning = (
        f"{name} lacks {len(gone):,} of the dataset's {len(dataset.words):,} words. If it is only "
        f"a part of the list, give {option('keep_missing')} to {command('update')}, which takes "
        "its edits and deletes nothing. If those words are to be deleted, give "
        f"{option('allow_deletions')}."
    )
    if dry_run:
        return [Message(warning)]
    raise NeedsChoice(f"{warning} Nothing was stored. {option('dry_run')} lists them.")
