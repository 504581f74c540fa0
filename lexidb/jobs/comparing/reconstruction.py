"""The proto-forms and proto-phonemes of some sets, with all that the user has said of them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lexidb.db.laws import RunPhoneme
from lexidb.db.patterns import RunPrediction
from lexidb.db.statements import load_statements
from lexidb.history.ancestors.columns import votes
from lexidb.history.ancestors.taught import taught_forms
from lexidb.history.ancestors.unaided import guesses, proposed_forms
from lexidb.history.predictions.forms import Form, Prediction
from lexidb.history.sites import NOTHING, commonest
from lexidb.jobs.comparing.accepted import accepted_since
from lexidb.jobs.comparing.ancestors import ancestors_of
from lexidb.jobs.comparing.naming import named_sites, with_symbols
from lexidb.jobs.comparing.prediction_rows import PredictionRows, once_a_set
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.lexicon.arrays import NOWHERE, Indices, sums
from lexidb.lexicon.names import listed
from lexidb.lexicon.settings import RunSettings
from lexidb.lexicon.statements import pattern_names

_UNHEARD = (
    "{:,} of your accepted forms are not in the sets of this run. They stand here as you gave "
    "them, but the other forms will learn from them only after a new run that keeps your "
    "judgements."
)
_SELDOM = 0.25
"""A pattern stands for no sound if the forms have one in less than this share of its sites."""


class Reconstruction:
    def __init__(
        self, basis: Basis, comparison: ComparedSets, settings: RunSettings, completes: bool = True
    ) -> None:
        """Unless it `completes` them, an ancestor that was named has only the user's forms."""
        self._settings, cells = settings, comparison.cells
        self._is_default = settings.by_accepted_forms or not (
            settings.predicted or settings.subgroup
        )
        self.ancestors = [cells.languages.index(name) for name in settings.predicted or ()]
        self.given = np.flatnonzero(cells.counts & np.isin(cells.language, self.ancestors))
        """The rows of her forms."""
        self.sounds, own = np.full(cells.width, NOWHERE), np.isin(cells.row, self.given)
        """For each column, the ancestor's symbol if its set has a form."""
        self.sounds[cells.column[own]] = cells.symbol[own]
        with basis.db.read() as connection:
            names = {} if settings.subgroup else load_statements(connection, basis.stated)
        later = accepted_since(basis, comparison) if settings.by_accepted_forms else {}
        comparison = with_symbols(comparison, (x for own in later.values() for x in own.sounds))
        self.comparison, self.named, self.notes = named_sites(
            comparison, pattern_names(names), self.sounds
        )
        self.ancestor = {int(cells.sets[x]): cells.languages[cells.language[x]] for x in self.given}
        """The name of the ancestor, for each set that has a form."""
        self.proposed: list[Prediction] = []
        if completes or settings.by_accepted_forms:
            self._propose()
        if later:
            self.proposed = [own for own in self.proposed if own.cognate_set not in later]
            self.notes.append(_UNHEARD.format(len(later)))
        for number, (language, sounds) in later.items():
            symbols = tuple(map(self.comparison.cells.symbols.index, sounds))
            self.proposed.append(Prediction(number, [Form(symbols, (NOWHERE,) * len(sounds), 1.0)]))
            self.ancestor[number] = language
        self.accepted_later = set(later)

    def _propose(self) -> None:
        cells, pattern = self.comparison.cells, self.comparison.patterns.pattern
        is_open = sums(cells.sets, cells.counts) > 1
        is_shared, is_default = is_open.copy(), self._is_default
        for language in self.ancestors:
            if (found := taught_forms(cells, language, pattern, self.named)) is not None:
                is_open[cells.sets_of_kin[cells.kin[language]]] = False
                found = [own for own in found if is_shared[own.cognate_set] or not is_default]
                self._take(found, [cells.languages[language]] * len(is_open))
        if is_default and (is_open.any() or not self.ancestors):
            found = self._unaided(is_open)
            names, notes = ancestors_of(self.comparison, [own.cognate_set for own in found])
            self._take(found, names)
            self.notes += notes
        elif not is_default and (is_open == is_shared).all():
            name = self._settings.subgroup_name or cells.languages[self.ancestors[0]]
            self._take(self._unaided(is_open), [name] * len(is_open))

    def _unaided(self, wanted: np.ndarray) -> list[Prediction]:
        cells, group = self.comparison.cells, None
        if self._settings.subgroup:
            copies = self.comparison.roles.copies
            group = np.isin(cells.languages, [copies.get(x, x) for x in self._settings.subgroup])
            wanted = wanted & (sums(cells.sets, cells.counts & group[cells.language]) > 0)
        found = guesses(cells, self.comparison.patterns.pattern, self.named, votes(cells, group))
        return [own for own in proposed_forms(cells, found) if wanted[own.cognate_set]]

    def _take(self, found: list[Prediction], names: list[str]) -> None:
        """`names` has the ancestor of each set."""
        first = self.comparison.cells.first
        for number, (best, *_), attested in found:
            if attested is None:
                self.ancestor[number] = names[number]
                self.sounds[first[number] : first[number + 1]] = NOTHING
                self.sounds[list(best.columns[::-1])] = best.symbols[::-1]
        self.proposed += found

    def prediction_rows(self) -> Iterator[RunPrediction]:
        as_rows, found = PredictionRows(self.comparison), dict[str, list[Prediction]]()
        for own in self.proposed:
            found.setdefault(self.ancestor[own.cognate_set], []).append(own)
        for name, forms in found.items():
            yield from as_rows(name, once_a_set(self.comparison, forms))

    @cached_property
    def phonemes(self) -> list[RunPhoneme]:
        """That of each pattern which has a name, or a site in a set with a form."""
        cells, pattern = self.comparison.cells, self.comparison.patterns.pattern
        is_named = self.named != NOWHERE
        sounds: Indices = np.where(is_named, self.named, self.sounds)
        known = np.flatnonzero((pattern != NOWHERE) & (sounds != NOWHERE))
        weight = np.where(sounds[known] == NOTHING, _SELDOM, 1 - _SELDOM)
        usual = commonest(pattern[known], sounds[known], pattern.max() + 1, weight)
        has_form = np.isin(cells.set_of_column[known], list(self.ancestor))
        numbers, first = np.unique(pattern[(known := known[has_form])], return_index=True)
        return [
            RunPhoneme(
                number + 1,
                self.ancestor[cells.set_of_column[column]],
                cells.symbols[usual[number]],
                bool(is_named[column]),
            )
            for number, column in zip(numbers.tolist(), known[first].tolist(), strict=True)
        ]

    def advice(self) -> list[str]:
        """On how the forms could be better."""
        if self.ancestors or self._settings.subgroup or not self.proposed:
            return []
        text = (
            "No proto-forms were given. These follow from the patterns and from the usual "
            "directions of sound change. To correct them, name patterns and accept forms with "
            "`lexidb edit`."
        )
        if protos := self.comparison.roles.protos:
            text += f" To go by the forms of {listed(protos)}, use --proto."
        return [text]
