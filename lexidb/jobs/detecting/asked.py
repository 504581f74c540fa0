"""Languages that the user has named, which count although they would not by default."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.history.kinship.division import FEWEST_MEANINGS
from lexidb.history.roles import Roles
from lexidb.jobs.detecting.kinship import Families
from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.names import Names, choose_languages
from lexidb.lexicon.tables import LanguageTable


class NamedLanguages(NamedTuple):
    named: Sequence[str] = ()
    """For a purpose: as donors, as an outgroup, or to be predicted."""
    witnesses: Sequence[str] = ()
    with_protos: bool = False
    """Whether the proto-languages' words are wanted too, to predict their daughters' from."""

    @classmethod
    def of(
        cls, languages: LanguageTable, named: Names, witnesses: Names = None
    ) -> "NamedLanguages":
        known = languages.records().values()
        chosen = ([] if x is None else choose_languages(x, known) for x in (named, witnesses))
        return cls(next(chosen), next(chosen))

    def roles(self, found: Roles) -> Roles:
        """A language is kept apart from its copies, whichever of them is named."""
        asked = {*self.named, *self.witnesses}
        return found.but(asked | {copy for copy, own in found.copies.items() if own in asked})

    def families(self, found: Families, words: Words, sets: Indices) -> Families:
        """A named proto-language with no relative shown belongs where most of its cognates are.

        So does a named language that has too few words for the test of kinship.
        """
        family, placed = np.array([found[name].family_id for name in words.languages]), dict(found)
        for name in (name for name in self.named if name in found):
            own, ours = found[name], words.is_of([name])
            is_slight = own.role == "proto-language" or ours.sum() < FEWEST_MEANINGS
            cognates = family[words.language[np.isin(sets, sets[ours]) & ~ours]]
            if is_slight and len(cognates) and np.count_nonzero(family == own.family_id) == 1:
                placed[name] = own._replace(family_id=int(np.bincount(cognates).argmax()))
        return placed
