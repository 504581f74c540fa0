"""How laws, derivations and innovations are printed."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lexidb.cli.common import Format, print_table, show, some
from lexidb.jobs.reviewing.laws import Branch, DerivedWord, Innovation, RunLaws
from lexidb.lexicon.names import listed
from lexidb.writers.publication import SoundLaw

_LAWS_SHOWN, _WORDS_SHOWN, _ON_A_BRANCH, _CONFLICTS_SHOWN = 60, 30, 4, 12


def print_result(found: RunLaws, form: Format, meaning: str | None) -> None:
    """Of a run that has just found some laws, or applied some."""
    run, finds = found.run.id, found.run.kind == "laws"
    if form != Format.table and finds and not meaning:
        return print_laws(found, form)
    words = found.words(meaning)
    if form != Format.table:
        return print_table(["run_id", *DerivedWord._fields], [(run, *x) for x in words], form)
    if meaning:
        return _print_steps(found, words)
    laws = found.laws()
    show()
    print_table(["language", "laws", "derived", "attested", "follow"], _tallies(found, laws, words))
    steps = {f"show {run} --meaning M": "a word's derivation, step by step"}
    steps[f"show {run} --laws"] = "each law, with its examples and exceptions"
    if finds and len(laws) <= _LAWS_SHOWN:
        show()
        print_table(SoundLaw._fields[:5], [own[:5] for own in laws])
    if finds:
        steps[f"show {run} --innovations"] = "what the daughters share, on their tree"
        steps[f"edit {found.run.seen.dataset} laws {run}"] = "keep these laws as your own"
    elif wrong := [own for own in words if own.follows is False]:
        show(f"\n{some(len(wrong), 'attested word')} {'do' if wrong[1:] else 'does'} not follow.\n")
        print_table(DerivedWord._fields[:-1], [own[:-1] for own in wrong[:_WORDS_SHOWN]])
    steps[f"show {run} --derivations"] = "every derived form, beside the attested one"
    show("\nNext:")
    for command, purpose in steps.items():
        show(f"  lexidb {command:{max(map(len, steps))}}  # {purpose}")
    return None


def print_laws(found: RunLaws, form: Format) -> None:
    print_table(SoundLaw._fields, found.laws(), form)


def print_innovations(found: RunLaws, form: Format) -> None:
    innovations = found.innovations()
    if form != Format.table:
        return print_table(
            Innovation._fields, [(", ".join(x[0]), *x[1:]) for x in innovations], form
        )
    show("The weightiest innovations on each branch. Their weights are in brackets.\n")
    show("\n".join(_drawn(list(found.branches(innovations)))))
    conflicts = [own for own in innovations if own.node_id is None]
    show(f"\nIn conflict with the tree: {some(len(conflicts), 'innovation')}.")
    if conflicts:
        rows = [(x.change, x.weight, x.origins, listed(x.languages, 6)) for x in conflicts]
        show()
        print_table(["change", "weight", "origins", "languages"], rows[:_CONFLICTS_SHOWN])
    show(f"\nAll of them, with examples: lexidb show {found.run.id} --innovations --format csv")
    return None


def _tallies(
    found: RunLaws, laws: Sequence[SoundLaw], words: Sequence[DerivedWord]
) -> Iterator[tuple[object, ...]]:
    counts = Counter(own.language for own in laws)
    verdicts = Counter((own.language, own.follows) for own in words)
    for name in found.languages:
        right, wrong, unseen = (verdicts[name, own] for own in (True, False, None))
        yield name, counts[name], right + wrong + unseen, right + wrong, right


def _print_steps(found: RunLaws, words: Sequence[DerivedWord]) -> None:
    for word in words:
        show(f"\n{word.language}, ‘{word.meaning}’\n")
        rows: list[tuple[object, ...]] = [(f"*{word.ancestor}", None, None)]
        rows += [(own.form, own.position, own.law) for own in found.steps(word)]
        print_table(["form", "position", "law"], rows)
        if word.attested is not None:
            verdict = "follows" if word.follows else "does not follow"
            show(f"Attested: {word.attested}, which {verdict}.")
    if not words:
        show("\nThe ancestor has no word for that meaning.")


def _drawn(branches: Sequence[Branch]) -> Iterator[str]:
    """A line for each node, and below it one for each of its innovations."""
    is_first: list[bool] = []
    for at, (depth, language, innovations) in enumerate(branches):
        is_first[depth:] = [bool(at) and branches[at - 1].depth < depth]
        stems = ["│ " if own else "  " for own in is_first[1:]]
        fork = ("├─" if is_first[-1] else "└─") * bool(depth)
        yield "".join(stems[:-1]) + fork + (f" {language}" if language else "┐")
        texts = [f"{own.change} ({own.weight:.2f})" for own in innovations[:_ON_A_BRANCH]]
        texts += [f"and {len(innovations) - len(texts):,} more"] * (len(innovations) > len(texts))
        yield from ("".join(stems) + f"│  {text}" for text in texts)
