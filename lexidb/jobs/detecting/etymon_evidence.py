"""The model that compares a run's words across meanings, and its evidence in words."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexidb.align.explain import Column
from lexidb.history.etyma.learning import WordModel
from lexidb.history.etyma.senses import sense_terms, stem_of, words_of
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import NOWHERE, Indices
from lexidb.lexicon.settings import RunSettings
from lexidb.lexicon.trained import GAP
from lexidb.readers import glosses
from lexidb.scorers.protocol import Explanation

_LEVELS = (0.04, 0.3)
"""Two senses are called remotely linked from the first nearness on, and near from the second."""
_last: dict[object, WordModel] = {}


def learn_words(selection: Selection, is_dictionary: bool) -> WordModel:
    """A word list's sets are of whole words, and a dictionary's etyma are of roots."""
    words, known = selection.words, selection.dataset.meanings
    given = dict(zip(known.name.tolist(), known.code.tolist(), strict=True))
    language = glosses.gloss_language(words.meanings[:: len(words.meanings) // 2000 + 1])[0]

    def concepts_of(text: str) -> Sequence[str]:
        found = glosses.concepts_of(text)
        return found.get(language) or found.get(glosses.ENGLISH, []) * (len(text) > 3)

    senses = sense_terms(words.meanings, [given[name] for name in words.meanings], concepts_of)
    return WordModel.learned(words, senses, whole=not is_dictionary)


def model_of_run(selection: Selection, settings: RunSettings) -> WordModel:
    """The last one is kept, since a user asks about many words of one run."""
    key = selection.revision.digest, selection.word_ids.tobytes(), settings.notation
    if (model := _last.get((key, settings.of_dictionaries))) is None:
        model = learn_words(selection, settings.of_dictionaries)
        _last.clear()
        _last[key, settings.of_dictionaries] = model
    return model


def explain_link(model: WordModel, a: int, b: int) -> tuple[Explanation, float]:
    """Also gives the chance that the two words are cognate."""
    one, other, sounds = np.array([a]), np.array([b]), model.roots.sounds
    _, x, y = (own.tolist() for own in model.roots.columns(one, other))
    columns = []
    for i, j in zip(x, y, strict=True):
        if i == NOWHERE or j == NOWHERE:
            lacking = sounds.language[a if i == NOWHERE else b]
            score = model.roots.gaps[sounds.code[max(i, j)], lacking]
        else:
            score = model.roots.scores[sounds.code[i], sounds.code[j]]
        top, bottom = (
            None if k == NOWHERE else k - int(sounds.start[w]) for k, w in ((i, a), (j, b))
        )
        columns.append(Column(top, bottom, float(score)))
    steps = [
        "These are the sounds of their roots. A column's score is the log-odds of its sounds in "
        "cognates of these two languages, against chance.",
        f"Meaning: {sense_links(model, one, other)[0]}.",
        "The score is the probability that they are cognate. It weighs their sounds and their "
        "meanings against the chance of a look-alike among so many words.",
    ]
    return Explanation(columns, steps), float(model.chance(one, other)[0])


def correspondences(model: WordModel, a: Indices, b: Indices) -> list[str]:
    """For each two words, the columns of their roots, as `h:h au:ʊ n:n d:t`."""
    pair, x, y = model.roots.columns(a, b)
    sounds = np.array([*model.words.coded.symbols, GAP], object)
    sounds = sounds[np.append(model.words.coded.sounds.values, -1)]
    columns = (sounds[x] + ":" + sounds[y]).tolist()
    ends = pair.searchsorted(np.arange(len(a) + 1)).tolist()
    return [" ".join(columns[ends[at] : ends[at + 1]]) for at in range(len(a))]


def sense_links(model: WordModel, a: Indices, b: Indices) -> list[str]:
    """For each two words, what their glosses have in common."""
    meaning = model.words.meaning

    @lru_cache(maxsize=1 << 16)
    def link(one: int, other: int, level: int) -> str:
        if one == other or not level:
            return "the same gloss" if one == other else "no link of meaning is known"
        terms = model.senses.shared(one, other)
        words = {stem_of(own): own for own in reversed(words_of(model.words.meanings[one]))}
        if shared := [f"‘{words[x]}’" for x in terms if x in words]:
            return f"both have {', '.join(shared[:3])}"
        concept = glosses.concept_name(terms[0][1:]) or terms[0]
        return f"both are {'near' if level > 1 else 'remotely linked to'} the concept {concept}"

    levels = np.searchsorted(_LEVELS, model.nearness(a, b)).tolist()
    return list(map(link, meaning[a].tolist(), meaning[b].tolist(), levels))
