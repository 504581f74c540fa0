"""A table with a row for each word, as TSV and xlsx both hold it."""

from collections import Counter

from lexidb.lexicon.records import GoldSet
from lexidb.writers import columns, labels
from lexidb.writers.alignments import ALIGNMENT_HEADERS, Alignments
from lexidb.writers.columns import Columns, filled
from lexidb.writers.content import Content, lost_links

_RESERVED = (
    *("COGID", "COGNATESET_ID", "COGIDS", "PARTIALIDS"),  # An import would take these for labels,
    *("LANGUAGE", "TAXON", "TAXA", "GLOSS", "CONCEPTS"),  # and LingPy these for other columns.
    *("IPATOKENS", "TOKENIZED_COUNTERPART", "ISOCODE", "PARTIALID"),
)


def deciding_sets(content: Content) -> list[GoldSet]:
    """The sets for the column of whole words. There are none if COGIDS says everything."""
    sets = labels.word_sets(content.records.gold)
    uses = Counter((m.word, m.morpheme) for gold_set in sets for m in gold_set.members)
    return [] if all(morpheme and n == 1 for (_, morpheme), n in uses.items()) else sets


def word_table(content: Content, label_columns: Columns) -> Columns:
    """The first of `label_columns` is the one to edit. Any others are for lexidb to read."""
    records, words = content.records, content.records.words
    glottocodes = {x.name: x.glottocode or "" for x in records.languages}
    concepts = {x.name: x.concepticon_id or "" for x in records.meanings}
    ids, tokens = columns.row_ids(words, labels.is_integer), columns.token_cells(content)
    label, *hints = label_columns.items()
    always = {
        "ID": ids,
        "DOCULECT": [word.language for word in words],
        "CONCEPT": [word.meaning for word in words],
        "FORM": [word.form for word in words],
        "TOKENS": tokens,
        label[0]: label[1],
    }
    found_loans = columns.found_loan_columns(content)
    optional = {
        "COGIDS": columns.morpheme_cells(content),
        **Alignments(content).columns(),
        "CONFIDENCE": columns.confidence_cells(content),
        "REGULARITY": columns.regularity_cells(content),
        "GOLD_LABEL": columns.gold_cells(content),
        "GOLD_COGIDS": columns.gold_morpheme_cells(content),
        "LOAN": columns.loan_cells(words),
        **{header.upper(): cells for header, cells in found_loans.items()},
        "GLOTTOCODE": [glottocodes[word.language] for word in words],
        "CONCEPTICON_ID": [concepts[word.meaning] for word in words],
    }
    reserved = (*_RESERVED, *ALIGNMENT_HEADERS * bool(content.evidence))
    source = columns.source_columns(content, tokens)
    last = dict(hints) | columns.import_hints(content, ids)
    # Not on a line above the header, which many programs expect first and EDICTOR does not save.
    for header, text in (
        ("LEXIDB_CITATION", records.citation),
        ("LEXIDB_LICENCE", records.licence),
    ):
        last[header] = [text or "", *[""] * (len(words) - 1)]
    to_overrule = ["LOAN"] * bool(filled(found_loans))
    shown = {
        header: cells for header, cells in optional.items() if any(cells) or header in to_overrule
    }
    return columns.joined(always | shown, source, reserved) | filled(last)


def table_notes(content: Content, label_header: str) -> list[str]:
    gold = content.records.gold
    notes = lost_links(gold) + columns.gold_notes(content)
    members = [m for gold_set in gold.sets for m in gold_set.members]
    if sliced := sum(1 for m in members if m.segment_slice and not m.morpheme):
        notes.append(
            f"A table cannot say which segments of a word are cognate, so {sliced:,} such "
            "judgements are written for the whole word. CLDF keeps them."
        )
    uses = Counter((m.word, m.morpheme) for m in members if m.morpheme)
    if several := sum(n > 1 for n in uses.values()):
        rest = f" {label_header} names all the sets of a word." if not content.evidence else ""
        notes.append(f"COGIDS has the first set of the {several:,} morphemes with several.{rest}")
    parts = labels.morpheme_sets(gold)
    is_the_users = not (content.evidence and content.evidence.has_morphemes)
    if is_the_users and labels.integers(parts) != [gold_set.label for gold_set in parts]:
        notes.append("COGIDS takes only distinct integers, so some sets have new numbers there.")
    if Alignments(content).is_partial:
        notes.append(
            "ALIGNMENT and PATTERNS go morpheme by morpheme, for EDICTOR's partial cognates. The "
            "alignments of whole words are in WORD_ALIGNMENT."
        )
    return notes
