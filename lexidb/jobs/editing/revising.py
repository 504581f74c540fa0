"""What every change to a dataset ends with: its checks, its revision and its account."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lexidb.db.revisions import Revision
from lexidb.errors import (
    BadArgument,
    Clash,
    Clashing,
    NeedsChoice,
    OverLimit,
    StaleRevision,
    command,
    option,
)
from lexidb.lexicon.changes import Difference, describe, differences
from lexidb.lexicon.lines import MergedFile
from lexidb.lexicon.records import Note
from lexidb.lexicon.state import State, Word
from lexidb.readers import limits
from lexidb.readers.entries.mismatches import alignment_mismatch, morpheme_mismatch
from lexidb.sounds.morphemes import split

_CLASHES_SHOWN, _CHANGES_SHOWN = 50, 8


@dataclass
class Revised:
    dataset: str
    revision: int
    """The newest, afterwards."""
    differences: list[Difference]
    """If there are none, no revision was made."""
    dry_run: bool = False
    remarks: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    """The file's rows that were skipped or are doubtful."""
    file_differs: bool = False
    """Whether a file had edits or cells that were not compared, whatever came of them."""
    message: str = ""
    """What a direct edit did, as the log has it."""
    meanings: list[str] = field(default_factory=list)
    """Those of the words that a direct edit changed."""


def check_revision(head: Revision, expected: int | None) -> None:
    """Within the transaction that stores the change."""
    if expected is not None and expected != head.number:
        raise StaleRevision(head.dataset, expected, head.number)


def refuse_clashes(name: str, clashes: Sequence[Clash], more: str = "") -> None:
    lines = [f"{name} clashes with what the dataset has, so nothing was stored:"]
    shown = clashes[:_CLASHES_SHOWN]
    for clash, following in zip(shown, [*shown[1:], None], strict=True):
        sides = f"{clash.in_dataset} in the dataset, {clash.in_file} in the file"
        lines.append(f"  {clash.what}, {clash.field}: {sides}")
        lines += [f"    {clash.why}"] * bool(
            clash.why and not (following and following.why == clash.why)
        )
    lines += [f"  and {len(clashes) - len(shown):,} more"] * (len(clashes) > len(shown))
    lines.append(
        "Settle these in the file, and update again. Or choose one side for all of them: "
        f"{option('prefer', 'dataset')} leaves out just these edits of the file, and "
        f"{option('prefer', 'file')} stores them over the dataset's, which stay in its history. "
        f"Add {option('dry_run')} to see the result first."
    )
    raise Clashing("\n".join(lines + [more] * bool(more)), clashes)


def refuse_unclear(
    name: str, earlier: MergedFile, *readings: tuple[list[Difference], list[Clash]]
) -> None:
    """With what it would do as a later state of the `earlier` file, and as another copy."""
    lines = [
        f"{name} may be a later state of the {earlier.name} that was merged at revision "
        f"{earlier.revision}, or it may be another copy. That makes a difference, so nothing "
        "was stored."
    ]
    choices = (
        (
            f"If it is a later state of that file, give {command('update')} "
            f"{option('continues', earlier.name)}. Then what the file no longer has is taken back:"
        ),
        (
            f"If it is another copy, give {command('update')} {option('separate')}. Then the other "
            "file's edits stay:"
        ),
    )
    for choice, (found, clashes) in zip(choices, readings, strict=True):
        texts = [f"a clash over {x.what}, {x.field}" for x in clashes] + list(map(describe, found))
        more = [f"and {len(texts) - _CHANGES_SHOWN:,} more"] * (len(texts) > _CHANGES_SHOWN)
        lines += [choice, *(f"  {text}" for text in texts[:_CHANGES_SHOWN] + more or ["no change"])]
    raise NeedsChoice("\n".join(lines))


def checked_differences(old: State, new: State, is_whole: bool) -> list[Difference]:
    """Also drops from `new` the languages and meanings that are known to have no words."""
    for kind in ("language", "meaning"):
        used = {getattr(word, kind) for word in new.words.values()}
        had = {getattr(word, kind) for word in old.words.values()} if is_whole else set()
        for key in new.named(kind).keys() - used:
            if key in had or key not in old.named(kind):
                del new.named(kind)[key]
    _check_limits(old, new)
    return differences(old, new)


def mismatches(old: State, new: State) -> list[str]:
    """Where an edit leaves a word's morpheme labels or alignment at odds with its sounds."""

    def found(word: Word) -> list[str]:
        if not (segments := word.segments(new.notation)):
            return []
        labels = max((member.morpheme for member in word.sets), default=0)
        # Fewer labels than morphemes only leave the last ones unjudged.
        labels *= labels > len(split(segments))
        return [
            *morpheme_mismatch(word.form, segments, labels),
            *alignment_mismatch(word.form, segments, word.extra),
        ]

    edited = ((old.words.get(key), word) for key, word in new.words.items())
    remarks = [
        f"{new.languages[word.language].name}: {message}"
        for before, word in edited
        if word is not before and word != before
        for message in found(word)
        if not before or message not in found(before)
    ]
    more = len(remarks) - _CHANGES_SHOWN
    return remarks[:_CHANGES_SHOWN] + [f"So it is with {more:,} more words."] * (more > 0)


def _check_limits(old: State, new: State) -> None:
    for name in (
        *(x.name for x in new.languages.values()),
        *(x.name for x in new.meanings.values()),
    ):
        if not 0 < len(name) <= limits.NAME_CHARACTERS:
            raise OverLimit(f"A name has from 1 to {limits.NAME_CHARACTERS} characters.")
    for key, word in new.words.items():
        if word is old.words.get(key):
            continue
        lengths = [len(x.segments) for x in (word.spelling, word.phonetic) if x]
        if not lengths or not all(lengths):
            raise BadArgument(f"{new.title(word)} would have no sounds.")
        if max(lengths) > limits.WORD_SEGMENTS or len(word.form) > limits.CELL_CHARACTERS:
            raise OverLimit(
                f"A word has at most {limits.WORD_SEGMENTS} segments and "
                f"{limits.CELL_CHARACTERS:,} characters: {new.title(word)[:80]}"
            )
    for meaning, size in Counter(word.meaning for word in new.words.values()).most_common(1):
        limits.check_synonyms(new.meanings[meaning].name, size)
