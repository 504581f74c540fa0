"""The findings as the page's scripts take them: plain lists, with an item for each word."""

import zlib
from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from lexidb.lexicon.records import BOUNDARIES
from lexidb.sounds.classes import CLASSES, TONES, sound_class
from lexidb.writers import columns, labels
from lexidb.writers.alignments import Alignments
from lexidb.writers.content import Content, Pattern, SetKey
from lexidb.writers.report.findings import Findings, SoundScores
from lexidb.writers.report.places import map_data
from lexidb.writers.report.search import searchable

# The eye cannot tell forty colours apart, so related classes share one.
_COLOURS = {
    "labial": "p b f v",
    "dental": "t d θ",
    "sibilant": "s z ts ʃ ʒ tʃ dʒ",
    "velar": "c k g x q",
    "laryngeal": "χ h ʔ ǃ",
    "nasal": "m n ɲ ŋ",
    "liquid": "r l ɬ",
    "glide": "w j",
    "front": "i y e ɛ",
    "central": "ɨ ə a",
    "back": "ɔ o u",
    "tone": " ".join(TONES),
}
_COLOUR_OF = {name: colour for colour, names in _COLOURS.items() for name in names.split()}
_ORDER = {name: i for i, name in enumerate(dict.fromkeys([*_COLOUR_OF, *CLASSES]))}


def page_data(findings: Findings) -> dict[str, Any]:
    """In parts, each of which the page reads only when it needs it."""
    content, records = findings.content, findings.content.records
    sounds = {sound for word in content.segments() for sound in word}
    matrix, places, words = findings.sound_scores, map_data(records), _words(findings)
    classes = {s: sound_class(s) for s in sorted(sounds.union(matrix.symbols if matrix else ()))}
    etymologies = _etymologies(findings)
    divided = zip(words["meaning"], etymologies["morphemes"], strict=False)
    gold = {label: number for number, label in enumerate(dict.fromkeys(words["gold"]))}
    words["gold"] = [gold[label] for label in words["gold"]]
    names = {
        "gold": list(gold),
        "languages": [language.name for language in records.languages],
        "meanings": [meaning.name for meaning in records.meanings],
        "labels": [gold_set.label for gold_set in labels.word_sets(records.gold)],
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
        "sounds": [[s, name, _COLOUR_OF.get(name, "other")] for s, name in classes.items()],
        "aligned": bool(content.evidence and any(x.cells for x in content.evidence.alignments)),
        "patterns": bool(content.patterns),
        "hasMap": bool(places),
        "hasFamilies": bool(findings.families and etymologies["morphemes"]),
        "withCompounds": sorted({meaning for meaning, parts in divided if parts[1:]}),
        "loans": _loans(content),
        "marked": _marked(content),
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
        "search": _search(content, names),
        "etymologies": etymologies,
        "patterns": _patterns(content),
        "matrix": matrix and _matrix(matrix),
        "trees": _trees(findings),
        "map": places,
    }


def _search(content: Content, names: dict[str, list[str]]) -> dict[str, list[str]]:
    words = zip(content.records.words, content.segments(), strict=True)
    texts = ((word.form, "".join(x for x in own if x not in BOUNDARIES)) for word, own in words)
    found = {kind: [searchable([name]) for name in own] for kind, own in names.items()}
    return found | {"words": list(map(searchable, texts))}


def _words(findings: Findings) -> dict[str, list[Any]]:
    content, records = findings.content, findings.content.records
    assert content.evidence
    language = {x.name: i for i, x in enumerate(records.languages)}
    meaning = {x.name: i for i, x in enumerate(records.meanings)}
    places = labels.places(labels.word_sets(records.gold), len(records.words))
    aligned = Alignments(content).words
    rows = zip(aligned, columns.token_cells(content), strict=True)
    cells = [" ".join(row.cells) or tokens for row, tokens in rows]
    sounds = (own.replace("-", "").replace(" ", "") for own in cells)
    return {
        "id": np.diff([int(word.stamp) for word in records.words], prepend=0).tolist(),
        "language": [language[word.language] for word in records.words],
        "meaning": [meaning[word.meaning] for word in records.words],
        "form": [x.form * (x.form != own) for x, own in zip(records.words, sounds, strict=True)],
        "set": [own[0].number if own else -1 for own in places],
        "cells": cells,
        "aside": [sorted(row.aside) or 0 for row in aligned],
        "confidence": [-1 if x is None else round(x * 1e4) for x in content.evidence.confidence],
        "regularity": [-1 if x is None else round(x * 100) for x in content.evidence.regularity],
        "metathesis": [place or 0 for place in content.evidence.metathesis],
        "given": list(map(int, findings.given)),
        "gold": columns.gold_cells(content),
        "goldSet": findings.gold_sets,
        "verdict": list(map(int, findings.verdicts)),
    }


def _patterns(content: Content) -> list[dict[str, Any]]:
    records = content.records
    language = {x.name: i for i, x in enumerate(records.languages)}
    sets = {
        SetKey(records.words[member.word].meaning, own.label): number
        for number, own in enumerate(labels.word_sets(records.gold))
        for member in own.members
    }
    words = {(x.language, x.meaning, x.form): at for at, x in enumerate(records.words)}
    return [
        {
            **{name: getattr(own, name) for name in ("number", "sites", "context", "contrast")},
            "reflexes": _reflexes(own, language),
            "sets": list(dict.fromkeys(sets[key] for key in own.sets)),
            "exceptions": [(words[odd[:3]], odd.segment) for odd in own.exceptions],
        }
        for own in content.patterns
    ]


def _reflexes(pattern: Pattern, language: dict[str, int]) -> list[tuple[str, list[int], list[int]]]:
    """Each sound, the commonest first, with the languages that show it often and just once."""
    found: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    once = set(pattern.once)
    for name, sound in pattern.reflexes.items():
        found[sound][name in once].append(language[name])
    return sorted(((sound, *own) for sound, own in found.items()), key=lambda x: -len(x[1]))


def _etymologies(findings: Findings) -> dict[str, Any]:
    content, evidence = findings.content, findings.content.evidence
    assert evidence
    sets = labels.morpheme_sets(content.records.gold) if evidence.has_morphemes else []
    places = labels.places(sets, len(evidence.segments))
    return {
        "morphemes": [[place.number for place in own] for own in places] if sets else [],
        "labels": [own.label for own in sets],
        "families": findings.families,
    }


def _loans(content: Content) -> list[dict[str, Any]]:
    assert content.evidence
    position = {int(word.stamp): at for at, word in enumerate(content.records.words)}
    loans = [
        {"word": word, **own._asdict(), "sourceWord": position.get(own.source_id or 0)}
        for word, own in enumerate(content.evidence.loans)
        if own
    ]
    return sorted(loans, key=lambda own: -own["probability"])


def _marked(content: Content) -> list[int]:
    assert content.evidence
    return np.flatnonzero(content.evidence.marked).tolist()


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


def _trees(findings: Findings) -> dict[str, Any]:
    if not (found := findings.content.phylogeny):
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
    outgroup, compared = findings.content.outgroup, found.contradicted is not None
    return {"families": families, "outgroup": outgroup, "compared": compared, "notes": found.notes}
