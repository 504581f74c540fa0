"""The findings as the page's scripts take them: plain lists, with an item for each word."""

import zlib
from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from lexidb.lexicon.records import BOUNDARIES
from lexidb.sounds.classes import CLASSES, sound_class
from lexidb.writers import columns, labels
from lexidb.writers.alignments import Alignments
from lexidb.writers.publication import Pattern, Publication
from lexidb.writers.report.colours import COLOUR_OF
from lexidb.writers.report.findings import Report, SoundScores
from lexidb.writers.report.places import map_data
from lexidb.writers.report.search import searchable

_ORDER = {name: i for i, name in enumerate(dict.fromkeys([*COLOUR_OF, *CLASSES]))}


def page_data(findings: Report) -> dict[str, Any]:
    """In parts, each of which the page reads only when it needs it."""
    publication, lexicon = findings.publication, findings.publication.lexicon
    sounds = set[str]().union(*publication.segments)
    matrix, places, words = findings.sound_scores, map_data(lexicon), _words(findings)
    classes = {s: sound_class(s) for s in sorted(sounds.union(matrix.symbols if matrix else ()))}
    etymologies = _etymologies(findings)
    divided = zip(words["meaning"], etymologies["morphemes"], strict=False)
    gold = {label: number for number, label in enumerate(dict.fromkeys(words["gold"]))}
    words["gold"] = [gold[label] for label in words["gold"]]
    names = {
        "gold": list(gold),
        "languages": lexicon.languages.name.tolist(),
        "meanings": lexicon.meanings.name.tolist(),
        "labels": publication.word_sets.sets.label.tolist(),
    }
    run = {
        "dataset": findings.dataset,
        "run": findings.run,
        "origin": {"revision": findings.revision, "digest": findings.digest},
        # A reader's decisions are kept under it, so that those on other sets never show here.
        "key": zlib.crc32(repr([findings.digest, words["id"], words["set"]]).encode()),
        "settings": [own[:3] for own in findings.settings],
        "caveats": [own.meaning for own in findings.settings if own.is_caveat],
        "notes": findings.notes,
        **names,
        "sounds": [[s, name, COLOUR_OF.get(name, "other")] for s, name in classes.items()],
        "aligned": bool(
            publication.evidence and any(x.cells for x in publication.evidence.alignments)
        ),
        "patterns": bool(publication.patterns),
        "hasMap": bool(places),
        "hasFamilies": bool(findings.families and etymologies["morphemes"]),
        "withCompounds": sorted({meaning for meaning, parts in divided if parts[1:]}),
        "loans": _loans(publication),
        "marked": list(findings.marked_loans),
        "kinship": findings.kinship,
        "family": findings.family,
        "curves": [
            asdict(replace(curve, points=np.round(curve.points, 4).tolist()))
            for curve in findings.curves
        ],
        "history": list(map(asdict, findings.history)),
    }
    return {
        "run": run,
        "words": words,
        "search": _search(publication, names),
        "etymologies": etymologies,
        "patterns": _patterns(publication),
        "matrix": matrix and _matrix(matrix),
        "trees": _trees(findings),
        "map": places,
    }


def _search(publication: Publication, names: dict[str, list[str]]) -> dict[str, list[str]]:
    words = zip(publication.lexicon.words.form, publication.segments, strict=True)
    texts = ((form, "".join([x for x in own if x not in BOUNDARIES])) for form, own in words)
    found = {kind: [searchable([name]) for name in own] for kind, own in names.items()}
    return found | {"words": list(map(searchable, texts))}


def _words(findings: Report) -> dict[str, list[Any]]:
    publication, lexicon = findings.publication, findings.publication.lexicon
    assert publication.evidence
    aligned = Alignments(publication).words
    rows = zip(aligned, columns.token_cells(publication), strict=True)
    cells = [" ".join(row.cells) or tokens for row, tokens in rows]
    sounds = (own.replace("-", "").replace(" ", "") for own in cells)
    return {
        "id": np.diff(lexicon.words.id, prepend=0).tolist(),
        "language": lexicon.languages.position(lexicon.words.language).tolist(),
        "meaning": lexicon.meanings.position(lexicon.words.meaning).tolist(),
        "form": [x * (x != own) for x, own in zip(lexicon.words.form, sounds, strict=True)],
        "set": labels.first_sets(publication.word_sets).tolist(),
        "cells": cells,
        "aside": [sorted(row.aside) or 0 for row in aligned],
        "confidence": [
            -1 if x is None else round(x * 1e4) for x in publication.evidence.confidence
        ],
        "regularity": [
            -1 if x is None else round(x * 100) for x in publication.evidence.regularity
        ],
        "metathesis": [place or 0 for place in publication.evidence.metathesis],
        "given": publication.evidence.given.astype(int).tolist(),
        "gold": columns.gold_cells(publication),
        "goldSet": findings.gold_sets,
        "verdict": list(map(int, findings.verdicts)),
    }


def _patterns(publication: Publication) -> list[dict[str, Any]]:
    own_sets = publication.word_sets
    language = {name: i for i, name in enumerate(own_sets.languages.name)}
    numbers = own_sets.member_sets
    keys = own_sets.meaning_names[own_sets.member_words], own_sets.sets.label[numbers]
    sets = dict(zip(zip(*keys, strict=True), numbers.tolist(), strict=True))
    named = own_sets.language_names, own_sets.meaning_names, own_sets.words.form
    words = {word: at for at, word in enumerate(zip(*named, strict=True))}
    return [
        {
            **{name: getattr(own, name) for name in ("number", "sites", "context", "contrast")},
            "reflexes": _reflexes(own, language),
            "sets": list(dict.fromkeys(sets[key] for key in own.sets)),
            "exceptions": [(words[odd[:3]], odd.segment, odd.expected) for odd in own.exceptions],
        }
        for own in publication.patterns
    ]


def _reflexes(pattern: Pattern, language: dict[str, int]) -> list[tuple[str, list[int], list[int]]]:
    """Each sound, the commonest first, with the languages that show it often and just once."""
    found: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    once = set(pattern.once)
    for name, sound in pattern.reflexes.items():
        found[sound][name in once].append(language[name])
    return sorted(((sound, *own) for sound, own in found.items()), key=lambda x: -len(x[1]))


def _etymologies(findings: Report) -> dict[str, Any]:
    sets, has_morphemes = findings.publication.morpheme_sets, findings.publication.has_morphemes
    places = dict(labels.places(sets, labels.by_word(sets))) if has_morphemes else {}
    return {
        "morphemes": [[x[0] for x in places.get(word, ())] for word in range(len(sets))]
        if places
        else [],
        "labels": sets.sets.label.tolist() * has_morphemes,
        "families": findings.families,
        "markedSources": {word: own for word, own in findings.marked_loans.items() if own},
    }


def _loans(publication: Publication) -> list[dict[str, Any]]:
    assert publication.evidence
    position = {key: at for at, key in enumerate(publication.lexicon.words.id.tolist())}
    loans = [
        {"word": word, **own._asdict(), "sourceWord": position.get(own.source_id or 0)}
        for word, own in enumerate(publication.evidence.loans)
        if own
    ]
    return sorted(loans, key=lambda own: -own["probability"])


def _matrix(found: SoundScores) -> dict[str, Any]:
    """Like sounds stand together, and the gap last."""
    keys = [(_ORDER[sound_class(symbol)], symbol) for symbol in found.symbols[:-1]]
    order = [*sorted(range(len(keys)), key=keys.__getitem__), len(keys)]
    return {
        "origin": found.origin,
        "sounds": found.sounds,
        "symbols": [found.symbols[i] for i in order],
        "scores": (found.scores[np.ix_(order, order)].round(2) + 0.0).tolist(),
    }


def _trees(findings: Report) -> dict[str, Any]:
    if not (found := findings.publication.phylogeny):
        return {"absent": findings.no_tree}
    # Several families hang from one more node, which the page does not draw.
    contradicted = iter((found.contradicted or [])[len(found.families) > 1 :])
    families = [
        {
            "nodes": [
                [x.parent, round(x.length, 5), x.language, x.support, next(contradicted, False)]
                for x in own.nodes
            ],
            "resamplings": own.resamplings,
            "byLikelihood": own.by_likelihood,
        }
        for own in found.families
    ]
    outgroup, compared = findings.publication.outgroup, found.contradicted is not None
    return {"families": families, "outgroup": outgroup, "compared": compared, "notes": found.notes}
