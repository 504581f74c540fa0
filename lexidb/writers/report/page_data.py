"""The findings as the page's scripts take them: plain lists, with an item for each word."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from lexidb.sounds.classes import CLASSES, TONES, sound_class
from lexidb.sounds.morphemes import split
from lexidb.writers import columns, labels
from lexidb.writers.content import Content, SetKey
from lexidb.writers.report.findings import Findings, SoundScores
from lexidb.writers.tree import TooFewDistances, comparable, neighbour_joining

MOST_LANGUAGES_IN_TREE = 1000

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
    content, records = findings.content, findings.content.records
    sounds = {sound for word in content.segments() for sound in word}
    matrix = findings.sound_scores
    classes = {s: sound_class(s) for s in sorted(sounds.union(matrix.symbols if matrix else ()))}
    return {
        "dataset": findings.dataset,
        "run": findings.run,
        "citation": records.citation,
        "settings": list(findings.settings.items()),
        "notes": findings.notes,
        "languages": [language.name for language in records.languages],
        "meanings": [meaning.name for meaning in records.meanings],
        "sounds": [[s, name, _COLOUR_OF.get(name, "other")] for s, name in classes.items()],
        "labels": [gold_set.label for gold_set in labels.word_sets(records.gold)],
        "aligned": bool(content.evidence and any(content.evidence.alignments)),
        "words": _words(findings),
        "matrix": matrix and _matrix(matrix),
        "tree": _tree(findings.inherited),
        "patterns": _patterns(content),
        **_etymologies(findings),
        "curves": [
            asdict(replace(curve, points=np.round(curve.points, 4).tolist()))
            for curve in findings.curves
        ],
        "history": list(map(asdict, findings.history)),
    }


def _words(findings: Findings) -> dict[str, list[Any]]:
    content, records = findings.content, findings.content.records
    assert content.evidence
    language = {x.name: i for i, x in enumerate(records.languages)}
    meaning = {x.name: i for i, x in enumerate(records.meanings)}
    places = labels.places(labels.word_sets(records.gold), len(records.words))
    rows = zip(columns.alignment_cells(content), columns.token_cells(content), strict=True)
    return {
        "language": [language[word.language] for word in records.words],
        "meaning": [meaning[word.meaning] for word in records.words],
        "form": [word.form for word in records.words],
        "set": [own[0].number if own else -1 for own in places],
        "cells": [aligned or tokens for aligned, tokens in rows],
        "confidence": [None if x is None else round(x, 2) for x in content.evidence.confidence],
        "regularity": [None if x is None else round(x, 2) for x in content.evidence.regularity],
        "metathesis": [place or 0 for place in content.evidence.metathesis],
        "given": list(map(int, findings.given)),
        "gold": columns.gold_cells(content),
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
    return [
        {
            **{name: getattr(own, name) for name in ("number", "sites", "context", "contrast")},
            "reflexes": [
                (language[name], sound, name in own.once) for name, sound in own.reflexes.items()
            ],
            "sets": list(dict.fromkeys(sets[key] for key in own.sets)),
            "exceptions": [exception[:4] for exception in own.exceptions],
        }
        for own in content.patterns
    ]


def _etymologies(findings: Findings) -> dict[str, Any]:
    content, evidence = findings.content, findings.content.evidence
    assert evidence
    sets = labels.morpheme_sets(content.records.gold) if evidence.has_morphemes else []
    places = labels.places(sets, len(evidence.segments))
    morphemes = (
        [(place.number, "".join(part)) for place, part in zip(own, split(word), strict=True)]
        for own, word in zip(places, evidence.segments, strict=True)
    )
    loans = [{"word": word, **own._asdict()} for word, own in enumerate(evidence.loans) if own]
    return {
        "morphemes": list(morphemes) if sets else None,
        "morphemeLabels": [own.label for own in sets],
        "families": findings.families,
        "loans": sorted(loans, key=lambda own: -own["probability"]),
    }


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


def _tree(content: Content) -> dict[str, Any]:
    """The tree, with the counts behind each distance: a lower triangle in the order of its tips."""
    if len(content.records.languages) > MOST_LANGUAGES_IN_TREE:
        return {"absent": f"A report has no tree of over {MOST_LANGUAGES_IN_TREE:,} languages."}
    languages, distances = content.distances()
    for kept in (list(range(len(languages))), comparable(distances.values)):
        if len(kept) < 2:
            return {"absent": "No two languages have sets for one meaning, so there is no tree."}
        with suppress(TooFewDistances):
            nodes = neighbour_joining(distances.values[np.ix_(kept, kept)])
            break
    tips = [kept[node.language] for node in nodes if node.language is not None]
    pairs, below = np.ix_(tips, tips), np.tril_indices(len(tips), -1)
    return {
        "nodes": [
            [node.parent, round(node.length, 5), node.language is not None] for node in nodes
        ],
        "tips": [languages[tip] for tip in tips],
        "leftOut": sorted(set(languages) - {languages[tip] for tip in tips}),
        "meanings": distances.meanings[pairs][below].tolist(),
        "cognate": distances.cognate[pairs][below].tolist(),
    }
