"""A short, ordered list of laws that leads from an ancestor's words to a daughter's.

A law must mend more sounds than it costs to state. Simple and regular laws are added first, each at
its best place in the order. After each phase, every law is found anew among the others, or dropped.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.history.laws.applying import SoundCodes
from lexidb.history.laws.chain import Chain
from lexidb.history.laws.changes import Replacement, learned_costs
from lexidb.history.laws.conditioning import ConditionSearch
from lexidb.history.laws.notation import BOUNDARY, Law
from lexidb.history.laws.proposing import CandidateLaw, Hopes, Stage, Strictness
from lexidb.lexicon.records import Segments
from lexidb.sounds.stress import unstressed

MOST_LAWS, MOST_WORDS, MOST_SEGMENTS = 200, 4000, 40
"""Laws are found from at most so many words, of at most so many segments."""
_MANY_WORDS = 1000
"""From so many words on, a law must mend more, since more happens by chance."""
_MOST_ROUNDS, _SHARE = 30, 0.4
"""A round adds the laws that have this share of its best law's merit."""


class _Phase(NamedTuple):
    caution: float
    thrift: float
    learned: float
    """The share of the edit costs that goes by the list itself."""
    least: float
    """The merit that a law needs."""
    stages: tuple[float, ...]
    """Where laws are looked for, as shares of the way through the list."""


_PHASES = (
    _Phase(2.0, 0.08, 0.5, 6.0, (1, 0)),
    _Phase(1.5, 0.04, 0.5, 2.0, (1, 0)),
    _Phase(1.0, 0.02, 0.2, 0.0, (1, 0)),
    _Phase(1.0, 0.0, 0.0, 0.0, (1, 2 / 3, 1 / 3, 0)),
)
_SECOND_TRY = (_Phase(3.0, 0.02, 0.0, 2.0, (1, 0.8, 0.6, 0.4, 0.2, 0)), _PHASES[-1])
_REGULAR, _SIMPLE = 0.85, 4.0
"""If so many words follow, the laws that cost more may only be patches, and are sought again."""


def find_laws(pairs: Sequence[tuple[Segments, Segments]]) -> list[Law]:
    """Each pair is an ancestor's word and its reflex. Their order makes no difference."""
    usable = sorted(
        (tuple(x for x in older if x != BOUNDARY), tuple(x for x in later if x != BOUNDARY))
        for older, later in pairs
        if max(len(older), len(later)) <= MOST_SEGMENTS
    )
    chosen = np.random.default_rng(0).permutation(len(usable))[:MOST_WORDS]
    return _Search([usable[at] for at in sorted(chosen)]).laws() if usable else []


class _Search:
    def __init__(self, pairs: list[tuple[Segments, Segments]]) -> None:
        sounds = {sound for pair in pairs for word in pair for sound in word}
        self._chain = Chain(pairs, alphabet := SoundCodes(sounds), MOST_LAWS)
        present = np.array([x in sounds or unstressed(x) in sounds for x in alphabet.symbols])
        self._conditions, self._found = (
            ConditionSearch(alphabet, present),
            dict[int, CandidateLaw](),
        )
        self._unit = max(1.0, (len(pairs) / _MANY_WORDS) ** 0.5)
        self._usual = self._chain.costs.copy()

    def laws(self) -> list[Law]:
        chain = self._chain
        for phase in _PHASES:
            self._go_through(phase)
        found, total = chain.listed(), self._total()
        if (chain.errors == 0).mean() >= _REGULAR:
            chain.take([x for x in chain.order if self._found[x].cost <= _SIMPLE])
            self._restate(Strictness(1.0, 0.02, self._unit), True)
            for phase in _SECOND_TRY:
                self._go_through(phase)
        return chain.listed() if self._total() < total else found

    def _total(self) -> float:
        costs = sum(self._found[number].cost for number in self._chain.order)
        return float(self._chain.errors.sum()) + self._unit * costs

    def _go_through(self, phase: _Phase) -> None:
        chain, hopes = self._chain, defaultdict[float, Hopes](dict)
        strictness = Strictness(phase.caution, phase.thrift, self._unit)
        for _ in range(_MOST_ROUNDS):
            for _ in range(1 if chain.order else 5):
                chain.weigh(learned_costs(chain, self._usual, phase.learned))
            if not self._add_laws(phase, strictness, hopes):
                break
        self._restate(strictness, not phase.learned)

    def _add_laws(self, phase: _Phase, strictness: Strictness, hopes: dict[float, Hopes]) -> bool:
        """Whether any were proposed."""
        chain, least = self._chain, phase.least
        proposals = list[tuple[CandidateLaw, Replacement, Hopes, list[int]]]()
        for stage, way in {int(len(chain.order) * way): way for way in phase.stages}.items():
            bar = max([least, *(_SHARE * own[0].merit for own in proposals)])
            forms, last = (
                Stage(chain, self._conditions, stage, strictness),
                chain.order[:stage][-1:],
            )
            found = forms.proposals(bar, _SHARE, hopes[way])
            proposals += [(proposal, step, hopes[way], last) for step, proposal in found]
        for proposal, step, known, last in sorted(proposals, key=lambda own: -own[0].merit):
            if proposal.merit <= least or len(chain.order) == MOST_LAWS:
                break
            number = chain.number(proposal.law(self._conditions))
            at = chain.order.index(last[0]) + 1 if last else 0
            gain, order = self._best_place(chain.order, number, at, phase.caution)
            if (merit := gain - self._unit * proposal.cost) > least:
                chain.take(order)
                self._found[number] = proposal
                least = max(least, _SHARE * min(merit, proposal.merit))
            else:
                known[step] = -1, known[step][1]
        return bool(proposals) and len(chain.order) < MOST_LAWS

    def _best_place(
        self, order: list[int], number: int, at: int, caution: float
    ) -> tuple[float, list[int]]:
        """A law is tried at the end, at one place, and before two laws that it concerns."""
        near = self._chain.concerned(number, order)
        places = dict.fromkeys([len(order), at, *near[:: len(near) // 2 + 1][::-1]])
        orders = ([*order[:place], number, *order[place:]] for place in places)
        return max(((self._chain.gain(x, caution), x) for x in orders), key=lambda own: own[0])

    def _restate(self, strictness: Strictness, may_move: bool) -> None:
        chain = self._chain
        for number in reversed(chain.order):
            at, old = chain.order.index(number), self._found[number]
            rest = chain.order[:at] + chain.order[at + 1 :]
            options = [(chain.gain(rest) + self._unit * old.cost, rest)]
            if options[0][0] <= 0:
                options += [self._best_place(rest, number, at, 1.0)] if may_move else []
                new = Stage(chain, self._conditions, at, strictness).restated(old)
                if new.merit > 0 and (law := new.law(self._conditions)) != chain.laws[number]:
                    self._found[other := chain.number(law)] = new
                    order = [*rest[:at], other, *rest[at:]]
                    options.append((chain.gain(order) + (old.cost - new.cost) * new.unit, order))
            gain, order = max(options, key=lambda own: own[0])
            if gain > 0.01:
                chain.take(order)
