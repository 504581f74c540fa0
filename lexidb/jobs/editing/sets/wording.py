"""Cognate sets in a message: by their words, since a label alone tells a reader little."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from lexidb.lexicon.corrections import Group, Part, memberships
from lexidb.lexicon.names import listed
from lexidb.lexicon.state import SetName, State

LEFT_UNJUDGED = (
    "{:,} word(s) stay unjudged, because the run has them in sets that your judgements divide."
)
_SHOWN = 4


def named(lexicon: State, keys: Iterable[int]) -> str:
    words = map(lexicon.words.__getitem__, keys)
    return listed([f"{lexicon.languages[x.language].name} {x.form!r}" for x in words], _SHOWN)


def with_words(lexicon: State, keys: Collection[int], labels: Sequence[str]) -> str:
    others = f"with {named(lexicon, sorted(keys, key=abs))}" if keys else "alone"
    return f"{others} ({', '.join(labels)})" if labels else others


def company(lexicon: State, members: Mapping[SetName, set[int]], part: Part) -> str:
    """The words that a word is stored with."""
    word = lexicon.words[part.word]
    names = sorted({m.set for m in memberships(word, part.morpheme)})
    if not names and (part.morpheme or not word.judged):
        return "unjudged"
    keys = {k for x in names for k in members[x] if lexicon.words[k].meaning == word.meaning}
    return with_words(lexicon, keys - {part.word}, [name.label for name in names])


def grouped(lexicon: State, groups: Sequence[Group]) -> str:
    texts = [
        named(lexicon, (part.word for part in parts)) + (f" ({name.label})" if name else "")
        for name, parts in groups
    ]
    more = [f"and {len(texts) - 2 * _SHOWN:,} more sets"] * (len(texts) > 2 * _SHOWN)
    return "; ".join(texts[: 2 * _SHOWN] + more)
