"""Short ways to export, and to read an export as a linguist's other programs would."""

import itertools

import numpy as np

from lexidb.lexicon.arrays import corpus

_numbers = itertools.count()


def export(lexidb, folder, source, to, *options):
    """The path of a new export, and the notes that came with it."""
    path = folder / f"export{next(_numbers)}.{to}"
    return path, lexidb("export", source, "--to", to, "-o", path, *options).stderr


def rows_of(path):
    """A TSV's rows, by header."""
    header, *lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [dict(zip(header, cells, strict=True)) for cells in lines]


def column(path, header):
    return [row[header] for row in rows_of(path)]


def save_rows(path, rows):
    lines = ["\t".join(cells) for cells in (rows[0], *(row.values() for row in rows))]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def said(word_list):
    """All that a list says of its words and their cognacy, whatever the order of its rows."""
    listed = corpus("", word_list, word_list.notation)
    keys = [(w.meaning, w.language, w.source_id, *w.form.split()) for w in word_list.words]
    loans = [word.loan for word in word_list.words]
    judged = listed.judgements.judged.tolist()
    levels = {}
    for group in listed.words.by_meaning:
        group = np.array(sorted(group, key=keys.__getitem__))
        levels[keys[group[0]][0]] = listed.judgements.levels(group).tobytes()
    return {
        "words": sorted(zip(keys, listed.words.segments, loans, judged, strict=True)),
        "levels": levels,
        "glottocodes": {x.name: x.glottocode for x in word_list.languages},
        "concepticon": {x.name: x.concepticon_id for x in word_list.meanings},
        "citation": word_list.citation,
        "notation": word_list.notation,
    }
