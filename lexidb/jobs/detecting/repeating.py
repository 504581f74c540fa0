"""A run like an earlier one, which learns from what the user has said since."""

from typing import Any

from lexidb.db.engine import Database
from lexidb.db.load_lexicon import load_names
from lexidb.db.revisions import revision_of
from lexidb.db.runs import finished_run, settings_of
from lexidb.jobs.detecting.running import run
from lexidb.jobs.detecting.witnesses import stored_roles
from lexidb.jobs.editing.opening import StoredName
from lexidb.scorers.protocol import ScorerOptions

_KEPT = ("threshold", "partition", "meanings", "notation", "across_meanings", "effort")


def run_again(db: Database, earlier: int, **options: Any) -> int:
    """With the settings of an earlier run, on the newest revision, and keeping the judgements."""
    with db.read() as connection:
        row = finished_run(connection, earlier)
        (setting,) = settings_of(connection, row.id)
        head = revision_of(connection, row.seen.dataset_id)
        then, now = (load_names(connection, own)[0] for own in (row.seen, head))
    own, roles = row.settings, stored_roles(row.settings)
    witnesses = {*own.languages} - {*roles.copies, *roles.copies.values(), *roles.protos}
    usual: dict[str, Any] = {name: getattr(own, name) for name in _KEPT} | {
        "scorer": "adaptive" if own.of_dictionaries else setting.scorer,
        "options": ScorerOptions(**own.options or {}),
        "languages": own.languages if len(own.languages) < len(then) else None,
        "donors": own.donors or None,
        "witnesses": sorted(witnesses & now.id_of.keys()) or None,
        "keep_gold": True,
    }
    return run(db, StoredName(head), **usual | options)
