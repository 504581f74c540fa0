"""Word lists for the tests of the computing packages."""

from dataclasses import replace

from benchmarks.detection import lexicon_in
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Language, Meaning, Transcription
from lexidb.lexicon.rows import CognateSet, Member
from lexidb.lexicon.state import Word, word_table
from lexidb.lexicon.tables import LanguageTable, MeaningTable
from lexidb.scorers import build_scorer
from lexidb.scorers.protocol import ScorerOptions
from lexidb.system.resources import SEEDS

SAMPLE = replace(lexicon_in(SEEDS / "sample.tsv"), name="sample", notation="spelling")


def bound(kind, model=None, words=SAMPLE.segmented, **options):
    return build_scorer(kind, ScorerOptions(**options), model).bind(words, None, map)


def sets_of(*groups):
    """A cognate set for each group of words, which are given by their positions."""
    return [CognateSet(str(i), 0, False, True, list(map(Member, x))) for i, x in enumerate(groups)]


def made_up(rows, sets=(), links=()):
    """From (language, meaning, form) rows. Each letter is a segment. Words in sets are judged."""
    rows = list(rows)
    names = [{x: key for key, x in enumerate(dict.fromkeys(r[i] for r in rows), 1)} for i in (0, 1)]
    judged, words = {member.word for own in sets for member in own.members}, {}
    for i, (language, meaning, segments, *_) in enumerate(rows):
        form, ids = "".join(segments), (names[0][language], names[1][meaning])
        sounds = Transcription(form, tuple(segments))
        words[i + 1] = Word(*ids, str(i), form, form, sounds, judged=i in judged)
    languages = LanguageTable.of_records({key: Language(x) for x, key in names[0].items()})
    meanings = MeaningTable.of_records({key: Meaning(x) for x, key in names[1].items()})
    lexicon = Lexicon("spelling", languages, meanings, word_table(words), name="made up")
    return lexicon.with_sets(sets, links)
