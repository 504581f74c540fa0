"""What each row of an export says of where it came from, such as `r3-9f3a2c1d70-tsv-w12`."""

import re
from typing import NamedTuple

HEADER = "LEXIDB_ROW"
OF_A_RUN = (
    *("confidence", "goldlabel", "goldcogids", "regularity", "patterns"),
    *("wordalignment", "morphemealignment"),
    *("loanprobability", "borrowedfrom", "loanevidence"),
    *("cognateconfidence", "cognatedetectionmethod", "cognatepatterns", "cognatedecidescognacy"),
)
"""The keys of the headers under which an export says what a run found, and not what a word is."""

_STAMP = re.compile(
    r"r(\d{1,9})-([0-9a-f]{10})-(tsv|xlsx|cldf)(?:-run(\d{1,9}))?(?:-j(\d{1,9})v(\d{1,9}))?"
    r"(?:-l([0-9a-f]+))?(?:-m([0-9a-f]+))?-w(\d{1,9})"
)


class Origin(NamedTuple):
    """Which export a file is."""

    revision: int
    digest: str
    format: str
    run: int = 0
    gold_id: int = 0
    gold_revision: int = 0
    """These two are given for judgements other than the revision's own."""
    languages: int = 0
    """If it has only some of the revision's languages, a bit for each of those."""
    meanings: int = 0
    """Likewise."""

    def __str__(self) -> str:
        parts = [f"r{self.revision}", self.digest, self.format]
        parts += [f"run{self.run}"] * bool(self.run)
        parts += [f"j{self.gold_id}v{self.gold_revision}"] * bool(self.gold_id)
        parts += [f"l{self.languages:x}"] * bool(self.languages)
        parts += [f"m{self.meanings:x}"] * bool(self.meanings)
        return "-".join(parts)

    @staticmethod
    def parse(text: str) -> "Origin":
        found = read_stamp(f"{text}-w0")
        assert found
        return found[0]


def read_stamp(cell: str) -> tuple[Origin, int] | None:
    """The export and the word's ID."""
    if not (found := _STAMP.fullmatch(cell)):
        return None
    revision, digest, name, *numbers, languages, meanings, word = found.groups("0")
    run, gold_id, gold_revision = map(int, numbers)
    held = int(languages, 16), int(meanings, 16)
    return Origin(int(revision), digest, name, run, gold_id, gold_revision, *held), int(word)
