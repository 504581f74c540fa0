"""The words that are likeliest to be cognate with one word, whatever they mean."""

from typing import NamedTuple

import numpy as np

from lexidb.db.engine import Database
from lexidb.db.results import run_words
from lexidb.db.runs import StoredRun, finished_run
from lexidb.errors import Unsuitable, option
from lexidb.history.predictions.reflexes import predict_reflexes
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.etymon_evidence import correspondences, model_of_run, sense_links
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.reviewing.evidence import find_word
from lexidb.lexicon.names import Names, choose_languages
from lexidb.system.memory import collector_paused

SHOWN = 10


class LikelyCognate(NamedTuple):
    word_id: int
    language: str
    form: str
    meaning: str
    probability: float
    """By what the two words alone show."""
    together: bool
    """Whether the run has them in one etymon."""
    as_predicted: bool
    """Whether it has a form that the correspondence patterns predict for the word's etymon."""
    sounds: str
    senses: str


@collector_paused()
def likely_cognates(
    db: Database, run: int | str, word: str, meaning: str | None = None, languages: Names = None
) -> list[LikelyCognate]:
    """In some languages or all the others: the likeliest outside its etymon, then those in it.

    The word is a word_id or, within `meaning`, a language or a form. The named languages are also
    searched for its predicted forms.
    """
    with db.read() as connection:
        row = finished_run(connection, run)
        placed = list(run_words(connection, row.id).values())
    if not (row.kind == "run" and row.settings.across_meanings):
        raise Unsuitable(
            f"Run {row.id} compared only words of one meaning. Run the list again with "
            f"{option('across_meanings')}."
        )
    selection = Selection.of_run(db, row)
    words, own = selection.words, find_word(selection, word, meaning)
    is_sought, is_predicted = words.language != words.language[own], np.zeros(len(words), np.bool_)
    if languages is not None:
        names = choose_languages(languages, selection.lexicon.languages.records().values())
        is_sought = np.isin(words.languages, names)[words.language]
        forms = _predicted_forms(db, row, placed[own].whole_set, names)
        spoken = zip(words.language.tolist(), words.sounds, strict=True)
        is_predicted = np.array([(words.languages[x], sounds) in forms for x, sounds in spoken])
    model, b = model_of_run(selection, row.settings), np.flatnonzero(is_sought)
    b = b[b != own]
    chance = model.chance(np.full(len(b), own), b)
    order = np.argsort(-chance, kind="stable")
    is_inside = np.array([x.whole_set == placed[own].whole_set for x in placed])
    is_outside = ~is_inside[b[order]]
    order = order[~is_outside | (np.cumsum(is_outside) <= SHOWN) | is_predicted[b[order]]]
    order = order[np.argsort(is_inside[b[order]], kind="stable")]
    a, b = np.full(len(order), own), b[order]
    found = zip(
        b.tolist(),
        chance[order].round(4).tolist(),
        correspondences(model, a, b),
        sense_links(model, a, b),
        strict=True,
    )
    return [
        LikelyCognate(
            placed[at].word_id,
            (other := selection.word(at)).language,
            other.form,
            other.meaning,
            probability,
            bool(is_inside[at]),
            bool(is_predicted[at]),
            *evidence,
        )
        for at, probability, *evidence in found
    ]


def _predicted_forms(
    db: Database, run: StoredRun, etymon: int | None, languages: list[str]
) -> set[tuple[str, tuple[str, ...]]]:
    compared = ComparedSets.of_run(db, run, Selection.of_run(db, run), NamedLanguages(languages))
    cells = compared.cells
    return {
        (name, tuple(cells.symbols[symbol] for symbol in form.symbols))
        for name in set(languages) & set(cells.languages)
        for own in predict_reflexes(cells, cells.languages.index(name))
        if compared.set_ids[own.cognate_set] == etymon
        for form in own.forms
    }
