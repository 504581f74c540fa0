"""Making the trees of a run's sets, or of a dataset's."""

import numpy as np

from lexidb.db.engine import Database
from lexidb.db.results import stored_pairs
from lexidb.db.runs import StoredRun
from lexidb.history.trees import family_trees
from lexidb.history.trees.evidence import Evidence, chances_among
from lexidb.jobs.detecting.kinship import Families
from lexidb.lexicon.trees import FamilyTree
from lexidb.scorers import ScorerName
from lexidb.system.parallel import threads
from lexidb.writers.publication import Publication


def new_trees(
    db: Database, run: StoredRun | None, families: Families, publication: Publication
) -> list[FamilyTree]:
    """Their languages are positions in the lexicon. One that has no judged word stands alone."""
    lexicon, chances = publication.lexicon, None
    vouched = lexicon.words.proposed_by == 0
    if run and publication.evidence:
        vouched &= publication.evidence.given & (run.kind == "run")
        if run.kind == "run" and ScorerName.parse(run.scorer).kind == "adaptive":
            with db.read() as connection:  # Only that scorer's scores are chances.
                chances = chances_among(lexicon.words.id, stored_pairs(connection, run.id))
    evidence = Evidence.of(lexicon.in_order_of_words(), vouched, chances)
    judged, number = evidence.words.languages, {x: i for i, x in enumerate(lexicon.languages.name)}
    family = np.array([families[name].family_id for name in judged])
    with threads(None) as pool:
        found = family_trees(evidence, family, np.isin(judged, publication.outgroup), pool)
    alone = [FamilyTree.of_one(number[x]) for x in sorted(number.keys() - judged)]
    return [own.numbered([number[name] for name in judged]) for own in found] + alone
