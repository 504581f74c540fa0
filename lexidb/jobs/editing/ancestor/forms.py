"""Accepting proto-forms. Each becomes a word of the ancestor, in its cognate set."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.load_state import last_source_id
from lexidb.db.patterns import run_predictions
from lexidb.db.results import run_words
from lexidb.db.runs import find_run, finished_of_kind, finished_run
from lexidb.db.sources import sources_of
from lexidb.db.statements import ACCEPTED
from lexidb.errors import BadArgument, NotFound, Unsuitable, command, option
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.wording import Segmenting, without_stale_cells
from lexidb.lexicon.corrections import Corrections, Part, memberships
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_names, listed, name_key
from lexidb.lexicon.records import Language, Transcription
from lexidb.lexicon.state import State, Word
from lexidb.readers.cells import clean
from lexidb.sounds.segmenter import from_tokens


@dataclass(frozen=True)
class ProtoForm:
    language: str
    word: int
    """One of its set's."""
    form: str
    """Whole, or with spaces between its segments."""
    replaces: bool = True
    """Otherwise a form that the set has stays."""
    is_segmented: bool = False


@dataclass(frozen=True)
class SetProtoForms:
    forms: Sequence[ProtoForm]
    run: int | None = None
    """The run whose sets these are, if they are not the judgements."""
    of_subgroup: bool = False

    def apply(self, loaded: Loaded) -> str:
        fellows = self._load(loaded)
        lexicon, sets = loaded.new, Corrections(loaded.new, loaded.new_sets)
        segmenting = Segmenting(sources_of(loaded.connection, loaded.head.dataset_id), lexicon)
        number, stored = last_source_id(loaded.connection, loaded.head.dataset_id), list[str]()
        for own in self.forms:
            label, keys = fellows[own.word]
            if self.run:
                sets.confirm(list(map(Part, keys)), label, self.run)
            if not (groups := sets.groups(map(Part, keys))):
                raise Unsuitable(
                    f"The set of word {own.word} is no longer there. Reconstruct again."
                )
            (name, (model, *_)), language = groups[0], _language(lexicon, own.language)
            name = name or sets.set_for(model)
            known = [key for key in sets.members[name] if lexicon.words[key].language == language]
            if known and not own.replaces:
                continue
            key = min(known, default=-len(stored) - 1)
            meaning = lexicon.words.get(own.word, lexicon.words[model.word]).meaning
            word = lexicon.words.get(key) or Word(language, meaning, str(number - key), "", "")
            lexicon.words[key] = _with_form(word, own, segmenting, lexicon)
            parts = memberships(lexicon.words[model.word])
            if not known and any(part.morpheme for part in parts):
                lexicon.words[key] = lexicon.words[key].in_sets(parts)
                sets.members[name].add(key)
            elif not known:
                sets.move([Part(key)], name)
            stored.append(lexicon.words[key].form)
        if kept := len(self.forms) - len(stored):
            loaded.remarks.append(f"{kept:,} of the sets have a proto-form already, and keep it.")
        loaded.file = ("edit", ReadFile(Lexicon.empty(), "edit" if self.of_subgroup else ACCEPTED))
        return f"Accept {listed(stored, 4)}"

    def _load(self, loaded: Loaded) -> dict[int, tuple[str, list[int]]]:
        """For each form's word, the label and the words of its set that are still there."""
        found = {own.word: ("", [own.word]) for own in self.forms}
        if self.run:
            run = finished_run(loaded.connection, self.run)
            placed, members = run_words(loaded.connection, run.id), defaultdict(list)
            if run.seen.dataset_id != loaded.head.dataset_id or not found.keys() <= placed.keys():
                raise Unsuitable(
                    f"Run {run.id} does not have those words of {loaded.head.dataset}."
                )
            for key, own in placed.items():
                members[own.whole_set].append(key)
            found = {x: (placed[x].label or "", members[placed[x].whole_set]) for x in found}
        loaded.load(id=sorted({key for _, keys in found.values() for key in keys}))
        loaded.relied_on = set(named := list(loaded.old.words))
        loaded.load(meaning_id=loaded.meanings_of(named or list(found)))
        loaded.load_fellows(named)
        words, spans = loaded.old.words, loaded.takes_etyma(self.run)
        sets = {own.set for key in named for own in words[key].sets}
        loaded.relied_on |= {k for k, x in words.items() if any(own.set in sets for own in x.sets)}
        for word, (_, keys) in found.items():
            keys[:] = [key for key in keys if key in words]
            if not spans and word in words:
                found[word] = (
                    found[word][0],
                    [x for x in keys if words[x].meaning == words[word].meaning],
                )
        return found


@dataclass(frozen=True)
class AcceptForms:
    run: int | str
    """One that has proto-forms."""
    labels: Sequence[str] = ()
    """Of the sets whose forms are accepted. With no labels and no corrections, all are."""
    meanings: Names = None
    corrections: Mapping[str, str] = field(default_factory=dict)
    """By their sets' labels, forms to take in place of the run's."""

    def apply(self, loaded: Loaded) -> str:
        connection, dataset = loaded.connection, loaded.head.dataset_id
        newest = finished_of_kind("reconstruct", "laws", dataset_id=dataset)
        run = find_run(connection, self.run, newest)
        run.check_dataset(loaded.head)
        rows = run_predictions(connection, run.id) if run.kind in ("reconstruct", "laws") else []
        if run.status != "finished" or not (rows := [row for row in rows if row.rank == 1]):
            raise Unsuitable(
                f"Run {run.id} proposes no proto-forms. {command('reconstruct')} does."
            )
        seen = load_lexicon(connection, run.seen)
        meanings = set(choose_names(self.meanings, seen.meanings.id_of, "meaning"))
        words, by_label = seen.by_id(row.word_id for row in rows), defaultdict(list)
        for row in (rows := [row for row in rows if words[row.word_id].meaning in meanings]):
            by_label[row.label].append(row)
        for label in (named := list(dict.fromkeys([*self.labels, *self.corrections]))):
            if not by_label[label]:
                raise NotFound(f"Run {run.id} proposes no form for a set with the label {label!r}.")
            if by_label[label][1:]:
                raise BadArgument(
                    f"Several sets have the label {label!r}. Say which with {option('meanings')}."
                )
        chosen = [by_label[x][0] for x in named] or [x for x in rows if not x.attested_word_id]
        if not chosen:
            raise Unsuitable(f"Run {run.id} proposes no new forms for those meanings.")
        forms = [
            ProtoForm(row.language, row.word_id, typed or row.segments, bool(named), not typed)
            for row in chosen
            for typed in [self.corrections.get(row.label)]
        ]
        return SetProtoForms(forms, run.of_run_id, bool(run.settings.subgroup)).apply(loaded)


def _language(lexicon: State, name: str) -> int:
    """It is added, if it is new."""
    for key, own in lexicon.languages.items():
        if name_key(own.name) == name_key(name):
            return key
    lexicon.languages[key := min(0, *lexicon.languages) - 1] = Language(clean(name))
    return key


def _with_form(word: Word, given: ProtoForm, segmenting: Segmenting, lexicon: State) -> Word:
    text = clean(given.form).removeprefix("*").strip()
    if given.is_segmented or " " in text:
        sounds = Transcription(text, from_tokens(text).segments)
    else:
        sounds = segmenting.transcription(word, text, lexicon.notation)
    form, is_spelt = "*" + text.replace(" ", ""), lexicon.notation == "spelling"
    spelling, phonetic = (sounds, None) if is_spelt else (None, sounds)
    new = word._replace(form=form, raw=form, spelling=spelling, phonetic=phonetic)
    return without_stale_cells(word, new)
