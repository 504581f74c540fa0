"""Questions on whether a word is a loan. The likeliest loans come first."""

from collections import defaultdict

import numpy as np

from lexidb.db.engine import Connection
from lexidb.db.etymologies import run_loans
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.results import run_words
from lexidb.db.reviewing import words_changed
from lexidb.db.revisions import Revision
from lexidb.db.statements import load_statements
from lexidb.errors import Unsuitable, command
from lexidb.jobs.detecting.loans import known_natives
from lexidb.jobs.reviewing.asking.interview import Asked, Interview, group_text, stamp
from lexidb.lexicon.answers import Question, answer_key
from lexidb.lexicon.model import Lexicon


class LoanInterview(Interview):
    def _prepare(self) -> None:
        run, selection = self.run, self._selection
        with self._db.read() as connection:
            self._loans, self._placed = run_loans(connection, run.id), run_words(connection, run.id)
        if not (run.settings.model and self._loans):
            raise Unsuitable(
                f"Run {run.id} did not look for loans. {command('run')} with the default "
                "scorer does."
            )
        words, ids = selection.words, selection.word_ids
        chance = np.array([self._loans[key].probability for key in ids.tolist()])
        order = np.lexsort((words.rank, -chance))
        self._order = ids[order[~words.is_of(run.settings.donors)[order]]].tolist()
        self._sets = defaultdict(list)
        for key, word in self._placed.items():
            self._sets[word.set_id].append(key)
        self._said = _said(selection.lexicon)

    def _ask(self, connection: Connection, head: Revision, limit: int) -> Asked:
        changed = words_changed(connection, head.dataset_id, self.run.seen.number, head.number)
        now, unsure = load_lexicon(connection, head, id=changed), load_statements(connection, head)
        said = {key: own for key, own in self._said.items() if key not in changed} | _said(now)
        closed, chosen = said.keys() | (changed - set(now.words.id.tolist())), dict[object, int]()
        for key in self._order:
            if len(chosen) == limit:
                break
            if key not in closed and answer_key(key) not in unsure:
                chosen.setdefault(self._placed[key].set_id, key)  # A set is often borrowed whole.
        learned = self._said.items() if self.run.settings.keep_every else set()
        return Asked(
            [self._question(head, key) for key in chosen.values()],
            *(self.run.id, head.dataset, head.number, len(self._order)),
            len(said.items() - learned),
        )

    def _question(self, head: Revision, key: int) -> Question:
        dataset, loan = self._selection.dataset, self._loans[key]
        others = [own for own in self._sets[self._placed[key].set_id] if own != key]
        word, *group = dataset.named_words(positions := dataset.words.position([key, *others]))
        evidence = f"It is {loan.evidence}." if loan.evidence else "Little speaks for a loan."
        if loan.donor_word_id:
            (source,) = dataset.by_id([loan.donor_word_id]).values()
            evidence += f" The source may be {source.language} {source.form}."
        segments = " ".join(dataset.transcriptions[positions[0]].segments)
        return Question(
            *("loan?", word.meaning, word.language, word.form, None, None, ""),
            *(round(loan.probability, 2), segments, None, group_text(group), None, evidence),
            *(key, None, stamp(head)),
        )


def _said(lexicon: Lexicon) -> dict[int, bool]:
    """By ID, the words that are marked as loans or as none."""
    told = lexicon.loans | known_natives(lexicon)
    return dict(zip(lexicon.words.id[told].tolist(), lexicon.loans[told].tolist(), strict=True))
