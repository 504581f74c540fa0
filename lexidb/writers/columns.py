"""The columns that every table of words has, whether TSV, xlsx or CLDF."""

from collections.abc import Callable, Collection, Mapping, Sequence

from lexidb.lexicon.export_cells import Columns
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import BOUNDARIES, Gold, Transcription, Word
from lexidb.lexicon.stamps import HEADER
from lexidb.sounds.segmenter import from_tokens
from lexidb.writers import labels
from lexidb.writers.content import Content
from lexidb.writers.names import Distinct


def row_ids(words: Sequence[Word], usable: Callable[[str], object]) -> list[str]:
    """Distinct IDs: the source's own where they will do, and otherwise unused numbers."""
    last = max((int(w.source_id) for w in words if labels.is_integer(w.source_id)), default=0)
    own, taken, ids = {word.source_id for word in words}, set(), []
    for word in words:
        if usable(word.source_id) and word.source_id not in taken:
            taken.add(word.source_id)
            ids.append(word.source_id)
            continue
        while str(last := last + 1) in own:
            pass
        ids.append(str(last))
    return ids


def token_cells(content: Content) -> list[str]:
    """A run's segments, which its alignments are of. With judgements, those the source gave."""
    if content.evidence:
        return list(map(" ".join, content.evidence.segments))
    found = map(content.transcription, content.records.words)
    return [" ".join(t.text.split() if _is_given(t) else t.segments) for t in found]


def morpheme_cells(content: Content, gold: Gold | None = None) -> list[str]:
    counts = [1 + sum(segment in BOUNDARIES for segment in own) for own in content.segments()]
    return labels.morpheme_cells(labels.morpheme_sets(gold or content.records.gold), counts)


def gold_morpheme_cells(content: Content) -> list[str]:
    """Beside a run's sets of morphemes, the dataset's."""
    evidence = content.evidence
    return morpheme_cells(content, evidence.gold) if evidence and evidence.has_morphemes else []


def found_loan_columns(content: Content) -> Columns:
    """What a run says of the words that it takes for loans."""
    loans = content.evidence.loans if content.evidence else []
    return {
        "Loan_Probability": [f"{own.probability:.2f}" if own else "" for own in loans],
        "Borrowed_From": [f"{own.donor} {own.source}".strip() if own else "" for own in loans],
        "Loan_Evidence": [own.evidence if own else "" for own in loans],
    }


def confidence_cells(content: Content) -> list[str]:
    return _figures(content.evidence.confidence if content.evidence else [])


def regularity_cells(content: Content) -> list[str]:
    return _figures(content.evidence.regularity if content.evidence else [])


def _figures(values: Sequence[float | None]) -> list[str]:
    return ["" if value is None else f"{value:.2f}" for value in values]


def gold_cells(content: Content) -> list[str]:
    """Beside a run's sets, the labels that the dataset's judgements gave."""
    sets = labels.word_sets(content.evidence.gold) if content.evidence else []
    return labels.label_cells(sets, len(content.records.words))


def gold_notes(content: Content) -> list[str]:
    """What would be lost by taking a run's sets for the next version of the judgements."""
    gold = content.evidence.gold if content.evidence else Gold()
    members = [member for s in gold.sets if s.makes_pairs for member in s.members]
    several = len({member.word for member in members}) < len(members)
    if not (gold.links or several or any(member.doubtful for member in members)):
        return []
    return [
        "A run puts each word in one set, so its labels have none of the doubts, further sets or "
        "links of the dataset's judgements. GOLD_LABEL shows the judgements' labels."
    ]


def source_columns(content: Content, tokens: Sequence[str]) -> Columns:
    """The source's other columns, and what it said of a word that form and tokens do not."""
    words = content.records.words
    columns = extra_columns([word.extra for word in words])
    unwritten: Columns = {"IPA": [], "VALUE": [], "SOURCE_TOKENS": []}
    for word, written in zip(words, tokens, strict=True):
        said = word.phonetic.text if word.phonetic else ""
        is_tokens = content.transcription(word) is word.phonetic and _is_given(word.phonetic)
        is_shown = content.transcription(word) is word.phonetic and said == word.form
        unwritten["IPA"].append("" if is_tokens or is_shown else said)
        unwritten["VALUE"].append("" if word.raw.strip() in (word.form, said) else word.raw)
        unwritten["SOURCE_TOKENS"].append(said * (is_tokens and said.split() != written.split()))
    headers = {header_key(header): header for header in columns}
    for header, cells in filled(unwritten).items():
        header = headers.get(header_key(header), header)
        columns[header] = [a or b for a, b in zip(columns.get(header, cells), cells, strict=True)]
    # What a source said of its own judgements is not true of a run's.
    stale = "Cognate_" if content.evidence else ()
    return {f"SOURCE_{h}" if h.startswith(stale) else h: cells for h, cells in columns.items()}


def import_hints(content: Content, ids: Sequence[str]) -> Columns:
    """What lexidb needs in order to read the same words back."""
    words = content.records.words
    same = all(word.source_id == own for word, own in zip(words, ids, strict=True))
    spelt = [content.transcription(word) is word.spelling for word in words]
    return {
        "LEXIDB_SOURCE_ID": [] if same else [word.source_id for word in words],
        "LEXIDB_NOTATION": ["spelling" if flag else "" for flag in spelt],
        HEADER: [word.stamp for word in words],
    }


def loan_cells(words: Sequence[Word]) -> list[str]:
    """The source's own cell, unless it does not say that a loan is one."""
    cells = (next((c for h, c in w.extra.items() if header_key(h) == "loan"), "") for w in words)
    return [
        "true" if word.loan and cell.casefold() not in ("true", "yes", "1") else cell
        for word, cell in zip(words, cells, strict=True)
    ]


def extra_columns(rows: Sequence[Mapping[str, str]]) -> Columns:
    headers = dict.fromkeys(header for row in rows for header in row)
    return {header: [row.get(header, "") for row in rows] for header in headers}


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


def _is_given(transcription: Transcription | None) -> bool:
    """Whether the text is itself the segments, between spaces, as in `m/m a + n`."""
    if transcription is None:
        return False
    text, segments = transcription.text, transcription.segments
    return tuple(text.split()) == segments or any(
        from_tokens(text, tones).segments == segments for tones in (True, False)
    )
