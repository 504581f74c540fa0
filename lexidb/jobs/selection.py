"""The words that a job works with: some languages of a list, in one notation."""

from lexidb.errors import LexidbError
from lexidb.lexicon.arrays import Corpus, corpus
from lexidb.lexicon.names import Names, choose_languages
from lexidb.lexicon.records import Notation, WordList


def choose_notation(source: WordList, asked: str | None, preferred: Notation | None) -> Notation:
    """The notation asked for; else the scorer's, if most words have it; else the dataset's."""
    counts: dict[Notation, int] = {
        "spelling": sum(word.spelling is not None for word in source.words),
        "phonetic": sum(word.phonetic is not None for word in source.words),
    }
    if asked is None:
        usual = preferred is not None and counts[preferred] >= 0.9 * len(source.words)
        return preferred if preferred and usual else source.notation
    for notation, count in counts.items():
        if notation == asked:
            if not count:
                raise LexidbError(f"No word has a {asked} form. Use --notation {source.notation}.")
            return notation
    raise LexidbError(f"--notation is spelling or phonetic, not {asked!r}.")


def choose_words(name: str, source: WordList, languages: Names, notation: Notation) -> Corpus:
    present = {word.language for word in source.words}
    chosen = set(choose_languages(languages, (x for x in source.languages if x.name in present)))
    positions = [i for i, word in enumerate(source.words) if word.language in chosen]
    return corpus(name, source, notation, positions)
