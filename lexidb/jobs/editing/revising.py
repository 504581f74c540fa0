"""What every change to a dataset ends with: its checks, its revision and its account."""

from collections import Counter
from dataclasses import dataclass, field

from lexidb.errors import LexidbError
from lexidb.lexicon.changes import Difference, differences
from lexidb.lexicon.merge import Side, merge
from lexidb.lexicon.records import Note
from lexidb.lexicon.sets import carry_links
from lexidb.lexicon.state import Lexicon
from lexidb.readers import limits

_CLASHES_SHOWN = 50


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


def merged_with(
    name: str, base: Lexicon, dataset: Lexicon, file: Lexicon, prefer: Side | None
) -> tuple[Lexicon, list[str]]:
    """The merge, and a remark on its clashes. Unless a side is preferred, they are refused."""
    merged, clashes = merge(base, dataset, file, prefer or "dataset")
    if clashes and prefer is None:
        lines = [
            f"  {x.what}, {x.field}: {x.in_dataset!r} in the dataset, {x.in_file!r} in the file"
            for x in clashes[:_CLASHES_SHOWN]
        ]
        lines += [f"  and {len(clashes) - len(lines):,} more"] * (len(clashes) > len(lines))
        first = f"{name} clashes with changes made since, so nothing was stored:"
        last = "Correct the file, or give --prefer file or --prefer dataset."
        raise LexidbError("\n".join([first, *lines, last]))
    carry_links(dataset, merged)
    return merged, [f"{len(clashes):,} clash(es) went the way of the {prefer}."] * bool(clashes)


def checked_differences(old: Lexicon, new: Lexicon, is_whole: bool) -> list[Difference]:
    """Also drops from `new` the languages and meanings that are known to have no words."""
    for kind in ("language", "meaning"):
        used = {getattr(word, kind) for word in new.words.values()}
        had = {getattr(word, kind) for word in old.words.values()} if is_whole else set()
        for key in new.named(kind).keys() - used:
            if key in had or key not in old.named(kind):
                del new.named(kind)[key]
    _check_limits(old, new)
    return differences(old, new)


def _check_limits(old: Lexicon, new: Lexicon) -> None:
    for name in (
        *(x.name for x in new.languages.values()),
        *(x.name for x in new.meanings.values()),
    ):
        if not 0 < len(name) <= limits.NAME_CHARACTERS:
            raise LexidbError(f"A name has from 1 to {limits.NAME_CHARACTERS} characters.")
    for key, word in new.words.items():
        if word is old.words.get(key):
            continue
        lengths = [len(x.segments) for x in (word.spelling, word.phonetic) if x]
        if not lengths or not all(lengths):
            raise LexidbError(f"{new.title(word)} would have no sounds.")
        if max(lengths) > limits.WORD_SEGMENTS or len(word.form) > limits.CELL_CHARACTERS:
            raise LexidbError(
                f"A word has at most {limits.WORD_SEGMENTS} segments and "
                f"{limits.CELL_CHARACTERS:,} characters: {new.title(word)[:80]}"
            )
    for meaning, size in Counter(word.meaning for word in new.words.values()).most_common(1):
        limits.check_synonyms(new.meanings[meaning].name, size)
