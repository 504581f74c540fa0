"""Short ways to export, and to read an export as a linguist's other programs would."""

import itertools

import numpy as np

_numbers = itertools.count()


def export(lexidb, folder, source, to, *options):
    """The path of a new export, and the notes that came with it."""
    path = folder / f"export{next(_numbers)}.{to.replace('dictionary', 'html')}"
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


def said(lexicon):
    """All that a list says of its words and their cognacy, whatever the order of its rows."""
    keys = [(w.meaning, w.language, w.source_id, *w.form.split()) for w in lexicon.named_words()]
    marks, levels = (lexicon.words.loan.tolist(), lexicon.words.judged.tolist()), {}
    for group in lexicon.segmented.by_meaning:
        group = np.array(sorted(group, key=keys.__getitem__))
        levels[keys[group[0]][0]] = lexicon.judgements.levels(group).tobytes()
    return {
        "words": sorted(zip(keys, lexicon.segmented.segments, *marks, strict=True)),
        "levels": levels,
        "codes": [
            dict(zip(*x.columns()[1:3], strict=True)) for x in (lexicon.languages, lexicon.meanings)
        ],
        "citation": lexicon.citation,
        "notation": lexicon.notation,
    }
