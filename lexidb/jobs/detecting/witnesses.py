"""The words that count as evidence: those of each language once, and none of a proto-language."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexidb.history.roles import Roles
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.names import listed
from lexidb.lexicon.settings import RunSettings


def with_roles(settings: RunSettings, roles: Roles) -> RunSettings:
    return replace(settings, copies=dict(roles.copies), proto_languages=list(roles.protos))


def stored_roles(settings: RunSettings) -> Roles:
    """Those that a run went by. One of an earlier format had none."""
    return Roles(settings.copies or {}, settings.proto_languages)


def roles_in(selection: Selection, settings: RunSettings) -> Roles:
    """Those that a run has stored, or else those that the words show."""
    return Roles.of(selection.lexicon) if settings.copies is None else stored_roles(settings)


def without_copies(
    selection: Selection, roles: Roles, known: Judgements | None
) -> tuple[Selection, Indices]:
    """With each language once; and for each word of the whole, the one that stands for it."""
    lexicon, stand_in = roles.distinct(selection.lexicon, known)
    return replace(selection, lexicon=lexicon), stand_in


def only_witnesses(
    selection: Selection, roles: Roles, known: Judgements | None, with_protos: bool
) -> Selection:
    lexicon = roles.distinct(selection.lexicon, known)[0]
    if roles.protos and not with_protos:
        words, kept = lexicon.segmented, np.flatnonzero(~lexicon.segmented.is_of(roles.protos))
        words.handed_to((lexicon := lexicon.subset(kept)).segmented, kept)
    return replace(selection, lexicon=lexicon)


def role_notes(roles: Roles) -> Iterator[tuple[str, str]]:
    """The kind and text of each."""
    for copy, original in roles.copies.items():
        yield (
            "entered twice",
            f"{copy} has the same words as {original} for nearly all their common "
            "meanings, so it seems to be one language entered twice. The two count as one "
            f"witness, under the name {original}. To count both, name {copy} with --witnesses.",
        )
    if roles.protos:
        yield (
            "proto-language",
            f"Taken for reconstructions, by name or by starred forms: {listed(roles.protos)}. A "
            "proto-language is no witness for patterns and proto-forms, and no tip of the tree. "
            "To count it as an attested language, name it with --witnesses.",
        )
