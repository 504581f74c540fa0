"""Random histories of edits, runs, copies, merges, reverts and kills, beside a plain model.

The model has each word's cells, and which words are together. It predicts every cell. For the sets
it knows what must hold, takes what lexidb has stored, and checks that.
"""

import multiprocessing
import os
import random
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import combinations, count

import pytest
from edited_tables import Table
from editing.copies import CELLS, ReportCopy, TableCopy

import lexidb as api
from lexidb.db import store_revision

STEPS = 60
LANGUAGES = ("Ana", "Bek", "Cor", "Dun", "Eke", "Fiz")
STEMS = ("lima", "kotu", "wepsi")


def together(words, a, b):
    return a in words and b in words and b in (words[a]["with"] or ())


def grouping(words, keys):
    """Which of some words are judged, and which are together."""
    keys = set(keys) & words.keys()
    return {key: words[key]["with"] and words[key]["with"] & keys for key in keys}


def shown_with(rows, key, mates):
    return {x for x in mates & rows.keys() if rows[x]["label"] == rows[key]["label"] != ""}


class Project:
    """In the model a word has cells, and the words of its meaning that it is `with`, or None."""

    def __init__(self, location, folder, seed):
        self.db, self.folder, self.random = api.Database(location), folder, random.Random(seed)
        self.numbers, self.copies, self.runs, self.history = count(1000), [], {}, []
        self.names = {name: name for name in (*LANGUAGES, "hand", "eye", "water")}
        restart = self.random.random() < 0.5
        lines, words = (
            [f"ID\tDOCULECT\tCONCEPT\tFORM\t{'COGNACY' if restart else 'COGID'}\tNOTE"],
            {},
        )
        for number, (meaning, share) in enumerate([("hand", 1), ("eye", 0.6), ("water", 0)]):
            for language in LANGUAGES:
                stem, key = self.random.randrange(3), len(words) + 1
                form = STEMS[stem] + "aeiou"[number] + language[0].lower()
                label = stem if self.random.random() < 0.8 else self.random.randrange(3)
                label = str(label + 1 + 10 * number * (not restart)) * (
                    self.random.random() < share
                )
                lines.append("\t".join([str(key), language, meaning, form, label, ""]))
                words[key] = {"language": language, "meaning": meaning, "FORM": form, "NOTE": ""}
        self.sheet = folder / "words.tsv"
        self.sheet.write_text("\n".join(lines), "utf-8")
        api.import_file(self.db, self.sheet)
        self.history.append((self.with_sets(words), dict(self.names)))
        self.since_import = set()

    @property
    def words(self):
        return self.history[-1][0]

    def fresh(self):
        return "".join("ptkmnslrwh"[int(digit)] + "a" for digit in str(next(self.numbers)))

    def pick(self, values):
        return self.random.choice(sorted(values))

    def mates(self, key, words=None):
        words = words or self.words
        return {other for other, word in words.items() if word["meaning"] == words[key]["meaning"]}

    def with_sets(self, words):
        """With the sets that lexidb has."""
        judged = api.sql(self.db, "SELECT word_id FROM lexicon WHERE judged = 1")
        found = {row["word_id"]: {row["word_id"]} for row in judged}
        for a, b in (
            row.values() for row in api.sql(self.db, "SELECT word_a, word_b FROM gold_pairs")
        ):
            found[a].add(b)
            found[b].add(a)
        return {key: word | {"with": found.get(key)} for key, word in words.items()}

    def commit(self, words, revised, by=None, judged=()):
        """`judged` are words that somebody has had a say on, even if they stay where they are."""
        old = self.words
        changed = {
            k for k in old | words if old.get(k, {}).get("with") != words.get(k, {}).get("with")
        }
        changed |= old.keys() ^ words.keys()
        changed |= {x.word_id for x in revised.differences if x.field in ("set", "proposed by")}
        everyone = old | words
        meanings = {everyone[key]["meaning"] for key in (changed | set(judged)) & everyone.keys()}
        others = [copy.disturbed for copy in self.copies if copy is not by]
        for disturbed in (*others, *(run[1] for run in self.runs.values()), self.since_import):
            disturbed |= meanings
        if revised.differences:
            self.history.append((words, dict(self.names)))
        else:
            assert words == old
        assert revised.revision == len(self.history)

    def edit(self):
        words = deepcopy(self.words)
        key = self.pick(words)
        word, mates = words[key], self.mates(key)
        kind, other = self.pick({"language", "meaning"}), self.pick(mates)
        moved, fellows = set(), None
        match self.random.randrange(9):
            case 0 | 1 as number:
                word[CELLS[number]] = self.fresh()
                edit = "set", key, f"{CELLS[number]}={word[CELLS[number]]}"
            case 2:
                moved, fellows = {key}, (words[other]["with"] or {other}) | {key}
                edit = "move", key, self.title(other)
            case 3:
                moved = fellows = {key, other}
                edit = "split", key, other
            case 4:
                moved = fellows = (word["with"] or {key}) | (words[other]["with"] or {other})
                edit = "merge-sets", self.title(key), self.title(other)
            case 5:
                moved, edit = {key}, ("move", key, "none")
            case 6 if self.may_delete(words, key):
                moved, edit = {key}, ("delete", "word", key)
                del words[key]
            case 7:
                old, self.names[word[kind]] = self.names[word[kind]], self.fresh()
                edit = "rename", kind, old, self.names[word[kind]]
            case _:
                new = word | {"FORM": self.fresh(), "NOTE": "", "with": None}
                edit = "add", self.names[new["language"]], self.names[new["meaning"]], new["FORM"]
        revised = api.edit(self.db, "words", *edit)
        if edit[0] == "add":
            words[self.id_of(new["FORM"])] = new
        for own, word in words.items():
            rest = None if own in moved else word["with"] and word["with"] - moved
            word["with"] = set(fellows) if own in (fellows or ()) else rest
        self.commit(words, revised)

    def title(self, key):
        word = self.words[key]
        return f"{self.names[word['language']]}:{self.names[word['meaning']]}:{word['FORM']}"

    def id_of(self, form):
        (row,) = api.sql(self.db, "SELECT word_id FROM lexicon WHERE form = :x", {"x": form})
        return row["word_id"]

    def may_delete(self, words, key):
        """The first word of each language, and all of the first language, always stay."""
        return key > len(LANGUAGES) and words[key]["language"] != LANGUAGES[0]

    def run(self):
        threshold = self.random.choice([0.2, 0.55, 0.75])
        run = api.run(
            self.db, "words", scorer="lcsr", partition="components", threshold=threshold, jobs=1
        )
        self.runs[run] = len(self.history), set()

    def delete_run(self):
        if self.runs:
            api.delete_run(self.db, run := self.pick(self.runs))
            del self.runs[run]

    def accept(self):
        if self.runs:
            old, revised = self.words, api.edit(self.db, "words", "accept", self.pick(self.runs))
            words, judged = self.with_sets(old), [key for key in old if old[key]["with"]]
            assert grouping(words, judged) == grouping(old, judged)
            self.commit(words, revised)

    def hand_out(self):
        """One or two copies of an export, of a report, or of the sheet that was imported."""
        kind = self.random.choice(["tsv", "tsv", "xlsx", "json", "sheet"])
        run = self.pick({0, *self.runs, *self.runs}) if kind != "sheet" else 0
        revision, disturbed = self.runs[run] if run else (len(self.history), set())
        path = self.folder / f"{self.fresh()}.{kind if run or kind == 'xlsx' else 'tsv'}"
        if kind == "sheet":
            revision, disturbed = 1, self.since_import
            shutil.copy(self.sheet, path)
        elif path.suffix != ".json":
            without = self.random.choice([None, None, LANGUAGES[-1]])
            without = without and self.history[revision - 1][1][without]
            api.export(self.db, run or "words", path.suffix[1:], path, without=without)
        stored, dataset = self.history[revision - 1][0], api.Dataset(self.db, f"words@{revision}")
        ids = {x.source_id: x.word_id for x in dataset.words().itertuples()}
        if len(ids) < len(stored):
            return
        for turn in range(self.random.choice([1, 2])):
            own = path.with_stem(self.fresh()) if turn else path
            if path.suffix == ".json":
                rows = api.sql(
                    self.db, f"SELECT word_id, label FROM cognate_sets WHERE run_id = {run}"
                )
                head = {"lexidb_decisions": 1, "dataset": "words", "revision": revision, "run": run}
                head |= {"digest": dataset.find().digest, "by": ""}
                head |= {"copy": self.fresh()} if self.random.random() < 0.5 else {}
                copy = ReportCopy(own, run, stored, dict(row.values() for row in rows), head)
            else:
                copy = TableCopy(shutil.copy(path, own) if turn else own, run, stored, ids)
            copy.disturbed |= disturbed
            self.copies.append(copy)
        del self.copies[:-5]

    def correct(self, copy):
        """One edit in a copy."""
        rows, first, is_table = copy.rows, copy.first, isinstance(copy, TableCopy)
        key = self.pick(rows)
        mates = self.mates(key, copy.stored) & rows.keys()
        other, edited = self.pick(mates), {k for k in first if rows.get(k) != first[k]}
        match self.random.randrange(11):
            case 0 | 1:
                rows[key]["label"] = rows[other]["label"]
            case 2:
                label = str(next(self.numbers))
                rows[key]["label"] = rows[other]["label"] = label
            case 3:
                label = rows[other]["label"]
                for own in shown_with(rows, key, mates):
                    rows[own]["label"] = label
            case 4 | 5 if edited:
                for own in self.random.choice([edited, {self.pick(edited)}]):
                    if own in rows or copy.run or "LEXIDB_ROW" in copy.path.read_text("latin-1"):
                        rows[own] = dict(first[own])
            case 6 if is_table:
                own = self.pick(edited & rows.keys() or {key})
                rows[own]["FORM"] = self.fresh()
            case 7 if is_table and self.may_delete(copy.stored, key):
                del rows[self.pick(rows.keys() - first.keys() or {key})]
            case 8 if is_table and key in first:
                copy.add(new := -next(self.numbers), key, self.fresh(), rows[key]["label"])
                copy.stored = copy.stored | {new: copy.stored[key] | {"with": None}}
            case _:
                rows[key]["NOTE"] = self.fresh()

    def merge(self):
        if not self.copies:
            return self.hand_out()
        copy, side = self.random.choice(self.copies), self.pick({"file", "dataset"})
        for _ in range(self.random.randrange(4)):
            self.correct(copy)
        copy.save(self.random.shuffle)
        words, clashes = self.merged_cells(copy, side)
        options = {"allow_deletions": True}
        if copy.merged_as and self.random.random() < 0.15:
            copy.path = copy.path.rename(copy.path.with_stem(self.fresh()))
            options["continues"] = copy.merged_as
        while True:
            try:
                revised = api.update(self.db, "words", copy.path, **options)
                break
            except api.LexidbError as error:
                assert api.Dataset(self.db, "words").revision == len(self.history)
                if "may be a later state" in str(error):
                    assert isinstance(error, api.errors.NeedsChoice) and "`separate`" in str(error)
                    options |= (
                        {"continues": copy.merged_as} if copy.merged_as else {"separate": True}
                    )
                else:
                    assert "clashes with" in str(error) and "prefer" not in options, error
                    assert clashes or self.may_clash(copy), error
                    options["prefer"] = side
        assert "prefer" in options or not clashes
        for key in [key for key in copy.rows if key < 0]:
            stored = self.id_of(copy.rows[key]["FORM"])
            copy.rename_row(key, stored)
            copy.stored, words[stored] = copy.stored | {stored: copy.stored[key]}, words.pop(key)
        present = {row["word_id"] for row in api.sql(self.db, "SELECT word_id FROM lexicon")}
        # To delete a word that another has judged, or to judge one that is deleted, may clash.
        for key in present ^ words.keys():
            assert "prefer" in options and copy.stored[key]["meaning"] in copy.disturbed
            assert (key in copy.rows, side) in ((False, "dataset"), (True, "file"))
            if key in copy.rows:
                words[key] = copy.stored[key] | {
                    x: copy.rows[key].get(x, copy.stored[key][x]) for x in CELLS
                }
                if isinstance(copy, ReportCopy):
                    words[key]["NOTE"] = copy.stored[key]["NOTE"]
            else:
                words[key] = self.words[key]
        words = self.with_sets(words)
        relabelled = self.relabelled(copy)
        self.check_sets(copy, words, options.get("prefer"))
        self.commit(words, revised, copy, relabelled if copy.run else ())
        if "prefer" in options:
            copy.disturbed |= {
                copy.stored[k]["meaning"]
                for k in relabelled | (copy.last.keys() ^ copy.rows.keys())
            }
        if copy.rows != copy.last or "separate" in options or copy.merged_as:
            copy.merged_as = copy.path
        copy.last = deepcopy(copy.rows)
        return None

    def merged_cells(self, copy, side):
        """The words with the copy's cells, and whether any cell clashes."""
        words, clashes = deepcopy(self.words), False
        for key in copy.rows | copy.last:
            now, last = copy.rows.get(key), copy.last.get(key)
            if isinstance(copy, ReportCopy):
                if key in words and now["NOTE"] != last["NOTE"]:
                    notes = words[key]["NOTE"].split("; ")
                    notes += [] if last["NOTE"] and last["NOTE"] in notes else [last["NOTE"]]
                    notes[len(notes) - 1 - notes[::-1].index(last["NOTE"])] = now["NOTE"]
                    words[key]["NOTE"] = "; ".join(filter(None, notes))
                continue
            if last is None and key in words:
                last = copy.first[key]
            if now is None:
                clash = key in words and any(words[key][x] != last[x] for x in CELLS)
                if side == "file" or not clash:
                    words.pop(key, None)
                clashes |= clash
            elif key not in words:
                clash = last is not None and any(now[x] != last[x] for x in CELLS)
                if last is None or (clash and side == "file"):
                    words[key] = copy.stored[key] | {x: now[x] for x in CELLS}
                clashes |= clash
            else:
                for cell in (x for x in CELLS if now[x] != last[x]):
                    clash = words[key][cell] not in (last[cell], now[cell])
                    if side == "file" or not clash:
                        words[key][cell] = now[cell]
                    clashes |= clash
        return words, clashes

    def relabelled(self, copy):
        return {
            k
            for k, x in copy.rows.items()
            if x["label"] != copy.last.get(k, {"label": ""})["label"]
        }

    def is_plain(self, copy, meaning):
        """Whether the copy showed a meaning as it was stored, and no other has judged it since."""
        keys = {k for k in copy.first if copy.stored[k]["meaning"] == meaning}
        stored = grouping(copy.stored, keys)
        judged = {key for key in keys if stored[key]}
        shown = all(stored[k] == shown_with(copy.first, k, judged) for k in judged)
        return shown and meaning not in copy.disturbed

    def may_clash(self, copy):
        keys = self.relabelled(copy) | (copy.last.keys() ^ copy.rows.keys())
        return not all(self.is_plain(copy, copy.stored[key]["meaning"]) for key in keys)

    def check_sets(self, copy, words, prefer):
        old, rows, first, edited = self.words, copy.rows, copy.first, self.relabelled(copy)
        for meaning in {word["meaning"] for word in words.values()}:
            keys = {key for key, word in words.items() if word["meaning"] == meaning}
            shown, moved = keys & rows.keys(), keys & edited
            had = {k for k in copy.last if copy.stored[k]["meaning"] == meaning}
            if not moved and had <= rows.keys():
                assert grouping(words, keys & old.keys()) == grouping(old, keys)
                continue
            is_as_at_first = all(
                rows[k]["label"] == first.get(k, {"label": ""})["label"] for k in shown
            )
            if is_as_at_first and meaning not in copy.disturbed:
                if moved and shown <= first.keys() and had <= rows.keys():
                    assert grouping(words, shown) == grouping(copy.stored, shown)
            elif self.is_plain(copy, meaning) and moved:
                assert grouping(words, shown) == {
                    k: shown_with(rows, k, shown) or None for k in shown
                }
            # Only the words that she has touched change, and those that have no judgement.
            touched = {
                k for k in shown if rows[k]["label"] != first.get(k, {}).get("label")
            } | moved
            if copy.run:
                touched |= self.in_merges(first, rows, shown) | self.in_merges(
                    first, copy.last, had
                )
                touched |= {k for k in shown if is_as_at_first and not copy.stored[k]["with"]}
            if copy.run and prefer == "file":
                copy.forced |= {x for key in touched & shown for x in shown_with(rows, key, shown)}
            touched |= copy.forced
            others = {key for key in keys & old.keys() if old[key]["with"]} - touched
            assert grouping(words, others) == grouping(old, others)
            # What somebody else has parted since stays apart.
            stayed = {
                k
                for k in shown & old.keys() - moved - copy.forced
                if rows[k]["label"] == first.get(k, {}).get("label") and old[k]["with"]
            }
            for a, b in combinations(stayed, 2) if prefer != "file" else ():
                if together(copy.stored, a, b) and not together(old, a, b):
                    assert not together(words, a, b) or {a, b} & copy.merged
            copy.merged |= self.in_merges(first, rows, shown)
            if not copy.run and not prefer:
                assert all(not words[k]["with"] for k in keys & old.keys() - touched - others)
            for key in moved & old.keys() if prefer == "dataset" else ():
                is_moved = "" != rows[key]["label"] != first.get(key, {}).get("label")
                assert words[key]["with"] or not (is_moved and old[key]["with"])
            for key in moved if prefer != "dataset" else ():
                if rows[key]["label"] != first.get(key, {"label": ""})["label"]:
                    self.check_move(copy, words, key, shown, moved)

    def check_move(self, copy, words, key, shown, moved):
        """A word is with those that she put it with, and apart from those that she took it from."""
        old, fellows = self.words, shown_with(copy.rows, key, shown)
        if not fellows:
            assert words[key]["with"] is None
            return
        is_new = {k for k in fellows if copy.rows[k]["label"] != copy.first.get(k, {}).get("label")}
        assert all(together(words, key, other) for other in fellows & moved & is_new)
        hosts = {other for other in fellows - moved if old.get(other, {}).get("with")}
        if fellows & moved <= is_new and hosts:
            assert any(together(words, key, other) for other in hosts)
        left = shown_with(copy.last, key, shown) - fellows - moved if key in copy.last else set()
        is_quiet = copy.stored[key]["meaning"] not in copy.disturbed
        assert not (is_quiet and any(together(words, key, other) for other in left))

    def in_merges(self, first, rows, keys):
        """The words of each shown set into which a whole set of two or more was moved."""
        found = set()
        for key in keys & first.keys() & rows.keys():
            before, now = shown_with(first, key, keys), shown_with(rows, key, keys)
            if rows[key]["label"] != first[key]["label"] and len(before) > 1 and before <= now:
                found |= now
        return found

    def revert(self):
        number = self.random.randrange(len(self.history))
        words, self.names = self.history[number][0], dict(self.history[number][1])
        self.commit(words, api.revert(self.db, f"words@{number + 1}"))

    def kill(self):
        """After every row is written, and before the commit."""

        def die():
            store_revision.revision_of = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
            api.edit(self.db, "words", "delete", "word", self.pick(self.words))

        (victim := multiprocessing.get_context("fork").Process(target=die)).start()
        victim.join()
        assert victim.exitcode == -signal.SIGKILL

    def check_newest(self):
        rows = api.sql(self.db, "SELECT * FROM lexicon")
        assert {x["word_id"]: x["form"] for x in rows} == {
            k: x["FORM"] for k, x in self.words.items()
        }
        assert all(x["segments"].replace(" ", "") == x["form"] for x in rows)
        assert self.with_sets(self.words) == self.words
        self.check_revision(len(self.history))

    def check_revision(self, number):
        words, names = self.history[number - 1]
        stored = list(api.Dataset(self.db, f"words@{number}").words().itertuples())
        assert {
            x.word_id: (x.language, x.meaning, x.form, x.extra.get("NOTE", "")) for x in stored
        } == {
            key: (names[x["language"]], names[x["meaning"]], x["FORM"], x["NOTE"])
            for key, x in words.items()
        }
        for a, b in combinations(stored, 2):
            are_together = a.sets == b.sets != "" and a.meaning == b.meaning
            assert are_together == together(words, a.word_id, b.word_id)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("seed", range(int(os.environ.get("LEXIDB_TEST_SEEDS", 3))))
def test_the_database_agrees_with_the_model(db, tmp_path, seed):
    project = Project(db, tmp_path, 2 * seed + db.startswith("postgres"))
    weights = {
        project.merge: 28,
        project.edit: 5,
        project.hand_out: 5,
        project.run: 2,
        project.delete_run: 1,
        project.accept: 0.5,
        project.revert: 1,
        project.kill: 0.5,
    }
    for step in [project.run, *project.random.choices([*weights], [*weights.values()], k=STEPS)]:
        step()
        project.check_newest()
    for number in range(1, len(project.history)):
        project.check_revision(number)


def test_two_writers_at_once_lose_nothing(db, source):
    api.import_file(api.Database(db), source)

    def work(key):
        own, path = api.Database(db), source.with_name(f"{key}.tsv")
        for turn in range(3):
            api.export(own, "words", "tsv", path, force=True)
            with Table(path) as table:
                table[key][f"TURN{turn}"] = "done"
            api.update(own, "words", path)
            api.edit(own, "words", "add", "Ana", "eye", "ta" * key + "ki" * turn)

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, (2, 3)))
    words = api.open(db)["words"]
    assert (words.revision, len(words.words())) == (13, 15)
    assert [len(cells) for cells in words.words().extra[1:3]] == [3, 3]
