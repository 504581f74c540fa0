"""`lexidb edit accept`: taking a run's sets as judgements."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from lexidb.db.etymologies import run_morphemes
from lexidb.db.results import run_words
from lexidb.db.runs import finished_run
from lexidb.errors import Message, Unsuitable, option
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.sets.wording import LEFT_UNJUDGED
from lexidb.lexicon.corrections import Corrections, Part, memberships
from lexidb.lexicon.names import Names
from lexidb.lexicon.sets import paired
from lexidb.lexicon.state import SetName, State
from lexidb.lexicon.tables import GLOBAL

RunSet = tuple[str, list[Part]]
"""A run's label, and the words or the morphemes of one meaning or etymon that have it."""

_CUT = "The dataset's labels restart for each meaning, so each etymon is stored as a set a meaning."


@dataclass(frozen=True)
class AcceptRun:
    run: int | str
    meanings: Names = None
    replace: bool = False
    """Otherwise it is only for the words that have no judgement."""

    def apply(self, loaded: Loaded) -> str:
        return _accept(loaded, self.run, self.meanings, self.replace)


def _accept(loaded: Loaded, name: int | str, chosen: Names, replaces: bool) -> str:
    run = finished_run(loaded.connection, name)
    run.check_dataset(loaded.head)
    loaded.load(meaning_id=(meanings := loaded.meanings(chosen)))
    own = set(loaded.old.words)
    if (of_etyma := loaded.takes_etyma(run.id)) and chosen is not None:
        loaded.load_etyma(run.id)
    elif run.settings.across_meanings and not of_etyma:
        loaded.remarks.append(_CUT)
    lexicon, rows = loaded.new, run_morphemes(loaded.connection, run.id)
    placed = [x for key, x in run_words(loaded.connection, run.id).items() if key in lexicon.words]
    if of_etyma:
        wanted = {x.whole_set for x in placed if x.word_id in own}
        placed = [x for x in placed if x.whole_set in wanted]
    if not (words := {Part(x.word_id): x.label for x in placed if x.label is not None}):
        raise Unsuitable(f"Run {run.id} has no sets for those words.")
    divided = words if any(own[1:] for own in rows.values()) else ()
    morphemes = {Part(key, x.position): x.label for key, *_ in divided for x in rows[key]}
    whole, parts = _run_sets(lexicon, words, of_etyma), _run_sets(lexicon, morphemes, False)
    sets = Corrections(lexicon, loaded.new_sets)
    if replaces:
        given = {x.word_id for x in placed if x.given}
        _replace(lexicon, sets, whole, given, run.id, of_etyma)
        _replace(lexicon, sets, parts, given, run.id, False)
    else:
        waiting, differing = _fill_in(sets, whole, run.id)
        _fill_in(sets, parts, run.id)
        loaded.remarks += [LEFT_UNJUDGED.format(waiting)] * bool(waiting)
        if differing:
            remark = (
                f"In {differing:,} meaning(s) your judgements differ from those of run {run.id}. "
                f"They stay as they are, unless you add {option('replace')}."
            )
            loaded.remarks.append(Message(remark))
    return f"Accept the sets of run {run.id} for {len(meanings):,} meaning(s)"


def _run_sets(lexicon: State, labels: Mapping[Part, str], of_etyma: bool) -> list[RunSet]:
    found = defaultdict(list)
    for part, label in labels.items():
        found[GLOBAL if of_etyma else lexicon.words[part.word].meaning, label].append(part)
    return [(label, parts) for (_, label), parts in found.items()]


def _fill_in(sets: Corrections, found: Sequence[RunSet], run: int) -> tuple[int, int]:
    """Fill in the words that have no judgement.

    Gives how many stay unjudged, and in how many meanings the judgements are not the run's sets.
    """
    judged = {x.word for _, own in found for x in own if x.morpheme and sets.is_judged(x)}
    waiting, differing, names = 0, set(), Counter[tuple[int, SetName | None]]()
    for label, parts in found:
        sets.confirm([x for x in parts if sets.is_judged(x) or x.word not in judged], label, run)
        waiting += sum(not sets.is_judged(part) for part in parts)
        meaning, groups = sets.words[parts[0].word].meaning, sets.groups(parts)
        names.update((meaning, name) for name, _ in groups if name)
        differing |= {meaning} if groups[1:] else set()
    return waiting, len(differing | {meaning for (meaning, _), n in names.items() if n > 1})


def _replace(
    lexicon: State,
    sets: Corrections,
    found: Sequence[RunSet],
    given: Collection[int],
    run: int,
    of_etyma: bool,
) -> None:
    """Put the run's sets in place of the judgements. One that is mostly a known set keeps its name.

    The words whose judgements the run was `given` stay as they are.
    """
    words, before = lexicon.words, dict(lexicon.words)
    votes = Counter(
        (at, (words[parts[0].word].meaning * (not of_etyma), m.set))
        for at, (label, parts) in enumerate(found)
        for part in parts
        for m in sorted(words[part.word].sets)
        if m.morpheme == part.morpheme
        and not m.doubtful
        and (not m.set.loan or m.set.label == label)
    )
    known, moved = paired(votes), dict[int, SetName]()
    for at, (label, parts) in enumerate(found):
        own = [x for x in parts if x.word not in given or not sets.is_judged(x)]
        if own:
            name = known[at][1] if at in known else sets.new_set(own[0], label)
            sets.move(own, name)
            moved |= {part.word: name for part in own if not part.morpheme}
    linked = {name for link in lexicon.links for name in link[:2]}
    changed = {
        words[key].meaning
        for key, name in moved.items()
        if name in linked or memberships(words[key]) != memberships(before[key])
    }
    for key in moved:
        is_changed = words[key].meaning in changed
        words[key] = words[key]._replace(proposed_by=run) if is_changed else before[key]
    names = {name for key, name in moved.items() if words[key].meaning in changed}
    lexicon.links = frozenset(link for link in lexicon.links if not {link.a, link.b} <= names)
