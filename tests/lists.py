"""Short ways to write a word list and to say what one holds."""

from pathlib import Path
from types import SimpleNamespace

from lexidb import readers

CASES = Path(__file__).parent / "cases"


def read(*arguments):
    """What the reader finds, with the rows of its lexicon as lists and words by position."""
    file = readers.read(*arguments)
    own = file.lexicon
    return SimpleNamespace(
        **vars(file),
        notation=own.notation,
        languages=list(own.languages.records().values()),
        meanings=list(own.meanings.records().values()),
        words=own.named_words(),
        sets=own.cognate_sets(),
        judged=set(own.words.judged.nonzero()[0].tolist()),
    )


def case(number):
    (path,) = CASES.glob(f"{number:02}_*")
    return path


def write_table(path, text):
    """Write rows, given with " | " between cells, as a TSV."""
    rows = (map(str.strip, line.split("|")) for line in text.strip().splitlines())
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def counts(word_list):
    return len(word_list.languages), len(word_list.meanings), len(word_list.words)


def segments(word_list):
    found = (getattr(w, word_list.notation) or w.spelling for w in word_list.words)
    return [" ".join(transcription.segments) for transcription in found]


def sets(word_list):
    """Each set as its label and its members' IDs: `4?` is doubtful, `1.2` a second morpheme."""

    def name(member):
        part = f".{member.morpheme}" if member.morpheme else ""
        return word_list.words[member.word].source_id + part + "?" * member.doubtful

    return [(s.label, " ".join(map(name, s.members))) for s in word_list.sets]


def noted(word_list):
    return [(note.line, note.kind) for note in word_list.notes]


def word(word_list, language, meaning):
    return [w.form for w in word_list.words if (w.language, w.meaning) == (language, meaning)]


def judged(path, rows, order=1):
    """Write invented rows, with one set for each meaning."""
    lines = [
        f"{language} | {meaning} | {' '.join(word)} | {meaning}"
        for language, meaning, word, _ in rows
    ]
    return write_table(path, "\n".join(["DOCULECT | CONCEPT | TOKENS | COGID", *lines[::order]]))
