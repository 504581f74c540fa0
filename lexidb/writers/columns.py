"""The columns that every table of words has, whether TSV, xlsx or CLDF."""

from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np

from lexidb.lexicon.columns import Flags
from lexidb.lexicon.export_cells import Columns
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Transcription
from lexidb.lexicon.stamps import HEADER
from lexidb.lexicon.tables import WordTable
from lexidb.sounds.segmenter import from_tokens
from lexidb.writers import labels
from lexidb.writers.names import Distinct
from lexidb.writers.publication import Publication


def row_ids(source_ids: Sequence[str], usable: Callable[[str], object]) -> list[str]:
    """Distinct IDs: the source's own where they will do, and otherwise unused numbers."""
    if len(own := set(source_ids)) == len(source_ids) and all(map(usable, source_ids)):
        return list(source_ids)
    last = max(map(int, filter(labels.is_integer, source_ids)), default=0)
    taken, ids = set(), []
    for key in source_ids:
        if key not in taken and usable(key):
            taken.add(key)
            ids.append(key)
            continue
        while str(last := last + 1) in own:
            pass
        ids.append(str(last))
    return ids


def token_cells(publication: Publication) -> list[str]:
    """A run's segments, which its alignments are of. With judgements, those the source gave."""
    if publication.evidence:
        return list(map(" ".join, publication.segments))
    found = publication.lexicon.transcriptions.tolist()
    return [" ".join(t.text.split() if _is_given(t) else t.segments) for t in found]


def morpheme_cells(publication: Publication, sets: Lexicon) -> list[str]:
    if not len(sets.members):
        return []
    counts = [1 + own.count("+") + own.count("_") for own in publication.segments]
    return labels.morpheme_cells(sets, counts)


def gold_morpheme_cells(publication: Publication) -> list[str]:
    """Beside a run's sets of morphemes, the dataset's."""
    if not (publication.gold and publication.has_morphemes):
        return []
    return morpheme_cells(publication, labels.morpheme_sets(publication.gold))


def found_loan_columns(publication: Publication) -> Columns:
    """What a run says of the words that it takes for loans."""
    loans = publication.evidence.loans.tolist() if publication.evidence else []
    return {
        "Loan_Probability": [f"{own.probability:.2f}" if own else "" for own in loans],
        "Borrowed_From": [f"{own.donor} {own.source}".strip() if own else "" for own in loans],
        "Loan_Evidence": [own.evidence if own else "" for own in loans],
    }


def confidence_cells(publication: Publication) -> list[str]:
    return _figures(publication.evidence.confidence if publication.evidence else [])


def regularity_cells(publication: Publication) -> list[str]:
    return _figures(publication.evidence.regularity if publication.evidence else [])


def _figures(values: Iterable[float | None]) -> list[str]:
    return ["" if value is None else f"{value:.2f}" for value in values]


def gold_cells(publication: Publication) -> list[str]:
    """Beside a run's sets, the labels that the dataset's judgements gave."""
    return labels.label_cells(labels.word_sets(publication.gold)) if publication.gold else []


def gold_notes(publication: Publication) -> list[str]:
    """What would be lost by taking a run's sets for the next version of the judgements."""
    if not (gold := publication.gold):
        return []
    members = gold.judgements.deciding
    several = len(np.unique(members.word)) < len(members)
    if not (len(gold.links) or several or members.doubtful.any()):
        return []
    return [
        "A run puts each word in one set, so its labels have none of the doubts, further sets or "
        "links of the dataset's judgements. GOLD_LABEL shows the judgements' labels."
    ]


def source_columns(publication: Publication, tokens: Sequence[str]) -> Columns:
    """The source's other columns, and what it said of a word that form and tokens do not."""
    words = publication.lexicon.words
    columns = dict(words.extra_columns)
    unwritten: Columns = {"IPA": [], "VALUE": [], "SOURCE_TOKENS": []}
    own = words.form, words.raw, words.phonetic, _is_spelt(publication.lexicon)
    for form, raw, phonetic, is_spelt, written in zip(*own, tokens, strict=True):
        said = phonetic.text if phonetic else ""
        is_tokens = not is_spelt and _is_given(phonetic)
        unwritten["IPA"].append("" if is_tokens or (not is_spelt and said == form) else said)
        unwritten["VALUE"].append("" if raw.strip() in (form, said) else raw)
        unwritten["SOURCE_TOKENS"].append(said * (is_tokens and said.split() != written.split()))
    headers = {header_key(header): header for header in columns}
    for header, cells in filled(unwritten).items():
        header = headers.get(header_key(header), header)
        columns[header] = [a or b for a, b in zip(columns.get(header, cells), cells, strict=True)]
    # What a source said of its own judgements is not true of a run's.
    stale = "Cognate_" if publication.evidence else ()
    return {f"SOURCE_{h}" if h.startswith(stale) else h: cells for h, cells in columns.items()}


def import_hints(publication: Publication, ids: list[str]) -> Columns:
    """What lexidb needs in order to read the same words back."""
    words, start = publication.lexicon.words, f"{publication.origin}-w"
    source_ids = words.source_id.tolist()
    return {
        "LEXIDB_SOURCE_ID": [] if source_ids == ids else source_ids,
        "LEXIDB_NOTATION": np.where(_is_spelt(publication.lexicon), "spelling", "").tolist(),
        HEADER: [f"{start}{key}" for key in words.id.tolist()],
    }


def loan_cells(words: WordTable) -> list[str]:
    """The source's own cell, unless it does not say that a loan is one."""
    headers = {header for header in words.extra_columns if header_key(header) == "loan"}
    cells = (
        next((cell for header, cell in row.items() if header in headers), "") if headers else ""
        for row in words.extra
    )
    return [
        "true" if loan and cell.casefold() not in ("true", "yes", "1") else cell
        for loan, cell in zip(words.loan.tolist(), cells, strict=True)
    ]


def _is_spelt(lexicon: Lexicon) -> Flags:
    """For each word, whether its segments are those of its spelling."""
    if lexicon.notation == "spelling":
        return lexicon.words.spelling.astype(np.bool_)
    return ~lexicon.words.phonetic.astype(np.bool_)


def filled(columns: Columns) -> Columns:
    return {header: cells for header, cells in columns.items() if any(cells)}


def joined(own: Columns, source: Columns, reserved: Collection[str] = ()) -> Columns:
    """Our columns and then the source's, under headers that no program confuses.

    A source's column that says nothing new is dropped. One that would be taken for ours, or that
    has a `reserved` header, is kept as SOURCE_<header>.
    """
    ours = {header_key(header): cells for header, cells in own.items()}
    taken = ours.keys() | set(map(header_key, reserved))
    columns, distinct = dict(own), Distinct(list(own))
    for header, cells in source.items():
        same = ours.get(header_key(header))
        if same is None or any(a.strip() not in ("", b) for a, b in zip(cells, same, strict=True)):
            columns[
                distinct.name(f"SOURCE_{header}" if header_key(header) in taken else header)
            ] = cells
    return columns


def _is_given(transcription: Transcription) -> bool:
    """Whether the text is itself the segments, between spaces, as in `m/m a + n`."""
    text, segments = transcription.text, transcription.segments
    return tuple(text.split()) == segments or any(
        from_tokens(text, tones).segments == segments for tones in (True, False)
    )
