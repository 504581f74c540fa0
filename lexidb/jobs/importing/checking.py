"""Looking a word list over, in a file or stored, without storing anything."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexidb.db import sources
from lexidb.db.engine import Database
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.revisions import dataset_names, find_revision, split_revision
from lexidb.errors import BadArgument, NotFound, Unsuitable, suggestion
from lexidb.jobs.importing import SAMPLE
from lexidb.jobs.importing.recall import file_name, read_as_before
from lexidb.jobs.importing.slips import Finding, Proofreader
from lexidb.jobs.output import check_destination, guarded_output
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Meaning
from lexidb.readers import DEFAULTS, Reading, ReadOptions, glosses
from lexidb.readers.cells import scored_part
from lexidb.sounds.classes import CLASSES, sound_class
from lexidb.system.memory import collector_paused
from lexidb.system.resources import SEEDS
from lexidb.writers import profile


class Coverage(NamedTuple):
    language: str
    words: int
    meanings: int
    inventory: list[str]
    """Its sounds, in the order of their classes."""


class Concept(NamedTuple):
    meaning: str
    ids: list[str]
    """The meaning's own Concepticon ID; else those that its name is a gloss of, if any."""
    names: list[str]
    is_given: bool


@dataclass
class CheckReport:
    name: str
    records: ReadFile
    """With what was assumed and noted in reading it."""
    languages: list[Coverage]
    findings: list[Finding]
    concepts: list[Concept]
    written: list[str] = field(default_factory=list)
    """A sentence for each file that was written."""


@collector_paused()
def check(
    db: Database,
    source: str | Path,
    *,
    options: ReadOptions = DEFAULTS,
    save_layout: str | Path | None = None,
    save_profile: str | Path | None = None,
    force: bool = False,
) -> CheckReport:
    """Show how a file would be read, or a dataset was, and what in it may be wrong."""
    name, records = _records(db, source, options)
    lexicon = records.lexicon
    reader = Proofreader(lexicon)
    found = CheckReport(name, records, _coverage(reader), reader.slips(), _concepts(lexicon))
    if save_layout:
        if not records.reading:
            raise Unsuitable(f"No layout is stored with {name}. Check its file instead.")
        with guarded_output(db, check_destination(db, save_layout), force) as draft:
            draft.write_text(Reading.from_data(records.reading).layout.as_text(), "utf-8")
        found.written.append(f"Wrote the layout. Edit it, and give --layout {save_layout}.")
    if save_profile:
        with guarded_output(db, check_destination(db, save_profile), force) as draft:
            count = profile.write(_uncut_forms(lexicon), draft)
        found.written.append(
            f"Wrote a profile of {count} graphemes. "
            f"Correct its IPA, and give --profile {save_profile}."
        )
    return found


def _records(db: Database, source: str | Path, options: ReadOptions) -> tuple[str, ReadFile]:
    name, path = str(source), Path(source)
    with db.read() as connection:
        names = dataset_names(connection)
        if split_revision(name, names)[0] in names and not path.is_file():
            if options != DEFAULTS:
                raise BadArgument(f"{name} is stored already: options for reading need a file.")
            revision = find_revision(connection, name)
            lexicon = load_lexicon(connection, revision)
            return name, sources.as_read(connection, revision.dataset_id, lexicon)
    if name == SAMPLE and not path.is_file():
        path = SEEDS / "sample.tsv"
    elif not name or not path.exists():
        raise NotFound(f"There is no dataset or file named {name!r}.{suggestion(name, names)}")
    return file_name(path), read_as_before(db, path, options)


def _coverage(reader: Proofreader) -> list[Coverage]:
    inventories = defaultdict(list)
    for language, sound in reader.sounds:
        inventories[language].append(sound)
    rank = cache(lambda sound: (CLASSES.index(sound_class(sound)), sound))
    return [
        Coverage(name, len(words), len(reader.meanings[name]), sorted(inventories[name], key=rank))
        for name, words in reader.words.items()
    ]


def _concepts(lexicon: Lexicon) -> list[Concept]:
    language, _ = glosses.gloss_language(lexicon.meanings.name)

    def concept(meaning: Meaning) -> Concept:
        given = [meaning.concepticon_id] if meaning.concepticon_id else []
        ids = given or glosses.concepts_of(meaning.name).get(language, [])
        return Concept(meaning.name, ids, list(map(glosses.concept_name, ids)), bool(given))

    return list(map(concept, lexicon.meanings.records().values()))


def _uncut_forms(lexicon: Lexicon) -> list[str]:
    """The texts that a profile would be applied to."""
    return [scored_part(own.text)[0] for own in lexicon.words.written("phonetic")]
