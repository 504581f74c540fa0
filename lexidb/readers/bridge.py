"""Between the readers' records and the lexicon, until they make the lexicon themselves."""

from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Gold, GoldSet, Link, Member, Word, WordList
from lexidb.lexicon.tables import (
    LanguageTable,
    LinkTable,
    MeaningTable,
    MemberTable,
    SetTable,
    WordTable,
)


def as_read_file(records: WordList) -> ReadFile:
    languages = LanguageTable.of_records(dict(enumerate(records.languages, 1)))
    meanings = MeaningTable.of_records(dict(enumerate(records.meanings, 1)))
    gold = records.gold
    words = WordTable.of_rows(
        (
            *(at + 1, languages.id_of[w.language], meanings.id_of[w.meaning], w.source_id, w.form),
            *(w.raw, w.spelling, w.phonetic, w.loan, w.extra, 0, w.line, at in gold.judged, 0),
        )
        for at, w in enumerate(records.words)
    )
    sets = SetTable.of_rows(
        (key, s.label, meanings.id_of[s.meaning] if s.meaning else 0, s.loan, s.makes_pairs)
        for key, s in enumerate(gold.sets, 1)
    )
    members = MemberTable.of_rows(
        (key, m.word + 1, m.doubtful, m.morpheme or 0, m.segment_slice or "")
        for key, s in enumerate(gold.sets, 1)
        for m in s.members
    )
    links = LinkTable.of_rows((x.set_a + 1, x.set_b + 1, x.doubtful) for x in gold.links)
    tables = languages, meanings, words, sets, members, links
    lexicon = Lexicon(records.notation, *tables, "", records.citation, records.licence)
    facts = records.assumptions, records.notes, records.sha256, records.reading
    return ReadFile(lexicon, records.format, *facts, [word.stamp for word in records.words])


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
