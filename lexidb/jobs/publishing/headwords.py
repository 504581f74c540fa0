"""The proto-forms that head the entries of an etymological dictionary."""

from collections.abc import Sequence
from dataclasses import replace

from lexidb.db.engine import Database
from lexidb.db.revisions import Revision
from lexidb.db.runs import StoredRun
from lexidb.history.roles import Roles
from lexidb.jobs.comparing.predicting import proto_forms
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.patterns import described_predictions
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names
from lexidb.writers.publication import Publication


def with_headwords(
    db: Database,
    publication: Publication,
    source: StoredRun | Revision,
    dataset: Lexicon,
    reconstructed: Sequence[str] | None,
    witnesses: Names,
) -> Publication:
    """If the publication has a reconstruction's forms, `reconstructed` is the language that it was
    asked for, or empty. Otherwise the forms are proposed here.
    """
    evidence = publication.evidence
    is_unaligned = evidence is not None and not any(row.cells for row in evidence.alignments)
    if is_unaligned or not publication.lexicon.words.judged.any():
        return replace(publication, protos=Roles.of(dataset).protos, proposals=())
    asked = NamedLanguages.of(dataset.languages, None, witnesses)
    if isinstance(source, StoredRun):
        compared = ComparedSets.of_run(db, source, asked)
    else:
        selection = Selection.of(source, dataset, preferred="phonetic")
        compared = ComparedSets.of_judgements(selection, asked)
    protos = [*(reconstructed or ()), *compared.roles.protos]
    if reconstructed is not None:
        return replace(publication, protos=protos)
    proposals = described_predictions(dataset, list(proto_forms(compared)[0]))
    return replace(publication, protos=protos, proposals=proposals)
