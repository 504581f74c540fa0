"""Word lists for the tests of the computing packages."""

from lexidb.lexicon.arrays import corpus
from lexidb.lexicon.records import Gold, Transcription, Word, WordList
from lexidb.readers import read
from lexidb.scorers import build_scorer
from lexidb.scorers.protocol import ScorerOptions
from lexidb.system.resources import SEEDS

SAMPLE = corpus("sample", read(SEEDS / "sample.tsv"), "spelling")


def bound(kind, model=None, words=SAMPLE.words, **options):
    return build_scorer(kind, ScorerOptions(**options), model).bind(words, None, map)


def made_up(rows, gold=None):
    """A corpus of (language, meaning, form) rows, in which each letter is a segment."""
    words = [
        Word(language, meaning, str(i), form, form, Transcription(form, tuple(form)))
        for i, (language, meaning, form) in enumerate(rows)
    ]
    return corpus(
        "made up", WordList("long", "spelling", [], [], words, gold or Gold()), "spelling"
    )
