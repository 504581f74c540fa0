"""Between the readers' records and the lexicon, until they make the lexicon themselves."""

from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.records import Gold, GoldSet, Link, Member, Word, WordList


def as_word_list(file: ReadFile) -> WordList:
    own = file.lexicon
    languages, meanings = own.languages.name_of, own.meanings.name_of
    stamps = file.stamps or [""] * len(own)
    words = [
        Word(languages[w[1]], meanings[w[2]], *w[3:9], w[11], w[9], stamp)  # type: ignore
        for w, stamp in zip(own.words.rows(), stamps, strict=True)
    ]
    sets = [GoldSet(s[1], [], meanings.get(s[2]), *s[3:]) for s in own.sets.rows()]
    for key, word, doubtful, morpheme, part in own.members.rows():
        sets[key - 1].members.append(Member(word - 1, doubtful, morpheme or None, part or None))
    links = [Link(a - 1, b - 1, doubtful) for a, b, doubtful in own.links.rows()]
    return WordList(
        file.format,
        own.notation,
        list(own.languages.records().values()),
        list(own.meanings.records().values()),
        words,
        Gold(set(own.words.judged.nonzero()[0].tolist()), sets, links),
        own.citation,
        file.assumptions,
        file.notes,
        file.sha256,
        file.reading,
        licence=own.licence,
    )
