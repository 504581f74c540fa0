"""A table with a row for each word, as TSV and xlsx both hold it."""

from dataclasses import replace

import numpy as np

from lexidb.lexicon.columns import Indices
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.tables import MemberTable, NameTable
from lexidb.writers import columns, labels
from lexidb.writers.alignments import ALIGNMENT_HEADERS, Alignments
from lexidb.writers.columns import Columns, filled
from lexidb.writers.publication import Publication, lost_links

_RESERVED = (
    *("COGID", "COGNATESET_ID", "COGIDS", "PARTIALIDS"),  # An import would take these for labels,
    *("LANGUAGE", "TAXON", "TAXA", "GLOSS", "CONCEPTS"),  # and LingPy these for other columns.
    *("IPATOKENS", "TOKENIZED_COUNTERPART", "ISOCODE", "PARTIALID"),
)


def deciding_sets(publication: Publication) -> Lexicon:
    """The sets for the column of whole words. There are none if COGIDS says everything."""
    sets = publication.word_sets
    if sets.members.morpheme.all() and not _shared_morphemes(sets.members):
        return replace(sets, members=sets.members[:0]).without_empty_sets()
    return sets


def _shared_morphemes(members: MemberTable) -> int:
    """How many morphemes are in several sets."""
    places = members.word * (members.morpheme.max(initial=0) + 1) + members.morpheme
    return int((np.unique(places[members.morpheme != 0], return_counts=True)[1] > 1).sum())


def word_table(publication: Publication, label_columns: Columns) -> Columns:
    """The first of `label_columns` is the one to edit. Any others are for lexidb to read."""
    lexicon, words = publication.lexicon, publication.lexicon.words
    ids = columns.row_ids(words.source_id.tolist(), labels.is_integer)
    tokens = columns.token_cells(publication)
    label, *hints = label_columns.items()
    always = {
        "ID": ids,
        "DOCULECT": lexicon.language_names.tolist(),
        "CONCEPT": lexicon.meaning_names.tolist(),
        "FORM": words.form.tolist(),
        "TOKENS": tokens,
        label[0]: label[1],
    }
    found_loans = columns.found_loan_columns(publication)
    optional = {
        "COGIDS": columns.morpheme_cells(publication, publication.morpheme_sets),
        **Alignments(publication).columns(),
        "CONFIDENCE": columns.confidence_cells(publication),
        "REGULARITY": columns.regularity_cells(publication),
        "GOLD_LABEL": columns.gold_cells(publication),
        "GOLD_COGIDS": columns.gold_morpheme_cells(publication),
        "LOAN": columns.loan_cells(words),
        **{header.upper(): cells for header, cells in found_loans.items()},
        "GLOTTOCODE": _codes(lexicon.languages, words.language),
        "CONCEPTICON_ID": _codes(lexicon.meanings, words.meaning),
    }
    reserved = (*_RESERVED, *ALIGNMENT_HEADERS * bool(publication.evidence))
    source = columns.source_columns(publication, tokens)
    last = dict(hints) | columns.import_hints(publication, ids)
    # Not on a line above the header, which many programs expect first and EDICTOR does not save.
    for header, text in (
        ("LEXIDB_CITATION", lexicon.citation),
        ("LEXIDB_LICENCE", lexicon.licence),
    ):
        last[header] = [text or "", *[""] * (len(words) - 1)]
    to_overrule = ["LOAN"] * bool(filled(found_loans))
    shown = {
        header: cells for header, cells in optional.items() if any(cells) or header in to_overrule
    }
    return columns.joined(always | shown, source, reserved) | filled(last)


def _codes(names: NameTable, ids: Indices) -> list[str]:
    return [code or "" for code in names.code[names.position(ids)].tolist()]


def table_notes(publication: Publication, label_header: str) -> list[str]:
    members = publication.lexicon.members
    notes = lost_links(publication.lexicon) + columns.gold_notes(publication)
    if sliced := int((members.is_partial & (members.morpheme == 0)).sum()):
        notes.append(
            f"A table cannot say which segments of a word are cognate, so {sliced:,} such "
            "judgements are written for the whole word. CLDF keeps them."
        )
    if several := _shared_morphemes(members):
        rest = f" {label_header} names all the sets of a word." if not publication.evidence else ""
        notes.append(f"COGIDS has the first set of the {several:,} morphemes with several.{rest}")
    parts = publication.morpheme_sets.sets
    if not publication.has_morphemes and labels.integers(parts) != parts.label.tolist():
        notes.append("COGIDS takes only distinct integers, so some sets have new numbers there.")
    if Alignments(publication).is_partial:
        notes.append(
            "ALIGNMENT and PATTERNS go morpheme by morpheme, for EDICTOR's partial cognates. The "
            "alignments of whole words are in WORD_ALIGNMENT."
        )
    return notes
