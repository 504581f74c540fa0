"""Questions on whether two words, and so their groups, are cognate."""

from dataclasses import replace
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from lexidb.align.explain import best_alignment
from lexidb.db.engine import Connection
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.reviewing import words_changed
from lexidb.db.revisions import Revision
from lexidb.db.statements import load_statements
from lexidb.errors import Message, OtherModel, command, option
from lexidb.evaluate.confidence import likeness
from lexidb.jobs.detecting.kept_gold import in_kept_meanings, kept_judgements
from lexidb.jobs.editing.contradictions import Contradiction, contradictions_among
from lexidb.jobs.reviewing.asking.interview import Asked, Interview, group_text, stamp
from lexidb.jobs.reviewing.evidence import bound_as_in_run
from lexidb.lexicon.answers import Question, answers_in, words_of
from lexidb.lexicon.arrays import UNKNOWN, Indices, Scores, compacted
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.trained import GAP
from lexidb.lexicon.weights import sigmoid
from lexidb.partition.constraints import consistent
from lexidb.partition.linkage import AT_EVEN_ODDS, Linkage
from lexidb.partition.questions import Doubts, doubts_in
from lexidb.partition.result import members
from lexidb.scorers.protocol import Etymologist
from lexidb.system.parallel import threads


class _Weighed(NamedTuple):
    """One family's words for one meaning."""

    linkage: Linkage
    doubts: Doubts
    contradictions: list[Contradiction]


class PairInterview(Interview):
    def _prepare(self) -> None:
        run, selection = self.run, self._selection
        try:
            with threads(None) as pool:
                self._scorer, self._stand_in = bound_as_in_run(self._db, run, selection, pool)
        except OtherModel as reason:
            cure = f"Start a new run with {command('run', run.seen.dataset)}, and ask about that."
            raise OtherModel(f"{reason.message} {cure}") from None
        self._table, self._gives_odds = self._scorer.table(), isinstance(self._scorer, Etymologist)
        self._learned: set[tuple[int, ...]] = set()
        if known := kept_judgements(selection, run.settings.keep_every):
            ids = (selection.word_ids[side].tolist() for side in known.answers.columns()[:2])
            self._learned = set(zip(*ids, known.answers.level.tolist(), strict=True))
        self._head: Revision | None = None
        self._statements: dict[str, str] = {}
        self._weighed: dict[tuple[int, int], _Weighed] = {}

    def _ask(self, connection: Connection, head: Revision, limit: int) -> Asked:
        self._follow(connection, head)
        answers = answers_in(self._statements)
        now, known = replace(self._now, answers=answers), replace(self._kept, answers=answers)
        unsure, ids = answers[answers.level == UNKNOWN], now.words.id
        for key, words in self._blocks.items():
            if key not in self._weighed:
                levels = consistent(known.judgements.constraints(words))
                linkage = Linkage.of(*self._scores(words), levels)
                a, b, _ = unsure.among(ids[words]).columns()
                doubts = doubts_in(linkage, linkage.step[a, b])
                self._weighed[key] = _Weighed(
                    linkage, doubts, list(contradictions_among(now, words))
                )
        weighed = [(key, self._weighed[key]) for key in self._blocks]
        candidates = (
            (-worth, order, step, key)
            for order, (key, (_, doubts, _)) in enumerate(weighed)
            for step, worth in zip(
                doubts.steps[:limit].tolist(), doubts.worth.tolist(), strict=False
            )
        )
        told = answers[answers.level != UNKNOWN]
        told = told[np.isin(told.word_a, ids) & np.isin(told.word_b, ids)]
        return Asked(
            [self._question(head, key, step) for _, _, step, key in nsmallest(limit, candidates)],
            *(self.run.id, head.dataset, head.number, len(now)),
            len(set(told.rows()) - self._learned),
            round(sum(own.doubts.errors for _, own in weighed)) if self._gives_odds else None,
            [found for _, own in weighed for found in own.contradictions],
            self._remarks(),
        )

    def _follow(self, connection: Connection, head: Revision) -> None:
        """Forget what the dataset's changes have made out of date."""
        if (earlier := self._head) == head:
            return
        before, now = self._statements, load_statements(connection, head)
        said = {word for key, _ in before.items() ^ now.items() for word in words_of(key)}
        if (
            earlier
            and said
            and not words_changed(connection, head.dataset_id, earlier.number, head.number)
        ):
            meanings = set(
                self._now.words.meaning[np.isin(self._now.words.id, list(said))].tolist()
            )
            self._weighed = {
                key: own for key, own in self._weighed.items() if key[0] not in meanings
            }
        else:
            seen = self.run.seen
            changed = words_changed(connection, head.dataset_id, seen.number, head.number)
            self._take(
                self._selection.lexicon if head == seen else load_lexicon(connection, head), changed
            )
        self._head, self._statements = head, now

    def _take(self, dataset: Lexicon, changed: set[int]) -> None:
        """Those of the run's words that still have their meaning.

        The user's sets count where the run was given them, and where she has worked since.
        """
        selection, every = self._selection, self.run.settings.keep_every
        seen = selection.lexicon.words
        is_seen = np.isin(
            dataset.words.id << 32 | dataset.words.meaning, seen.id << 32 | seen.meaning
        )
        self._now = now = dataset.subset(is_seen)
        self._seen = at = seen.position(now.words.id)
        kept = np.isin(now.words.meaning, now.words.meaning[np.isin(now.words.id, list(changed))])
        self._kept = now.judged_only(
            kept | (in_kept_meanings(selection, every)[at] if every else False)
        )
        words, family = selection.words, np.zeros(len(now), np.int64)
        if isinstance(self._scorer, Etymologist):
            parts = self._scorer.morphemes
            family = self._scorer.families[parts.parts.language[parts.start[self._stand_in[at]]]]
        order = np.argsort(words.rank[at])
        blocks = members(compacted(words.meaning_rank[words.meaning[at]] << 32 | family)[order])
        own = (order[rows] for rows in blocks)
        self._blocks = {(int(now.words.meaning[x[0]]), int(family[x[0]])): x for x in own}
        self._weighed = {}

    def _scores(self, words: Indices) -> tuple[Scores, float]:
        """Probabilities, and the threshold for them."""
        scores = self._scorer.within(self._stand_in[self._seen[words]])
        threshold = self.run.settings.threshold
        return (
            (scores, threshold) if self._gives_odds else (likeness(scores, threshold), AT_EVEN_ODDS)
        )

    def _question(self, head: Revision, key: tuple[int, int], step: int) -> Question:
        words, linkage = self._blocks[key], self._weighed[key].linkage
        pair = sorted((linkage.word_a[step], linkage.word_b[step]), key=words.__getitem__)
        groups = [linkage.group(step, own) for own in pair]
        a, b = self._now.named_words(words[pair])
        others = (words[own[own != word]] for own, word in zip(groups, pair, strict=True))
        top, bottom, sounds = self._aligned(self._seen[words[pair]])
        size = sum(map(len, groups))
        ids = self._now.words.id[words[pair]].tolist()
        return Question(
            question="cognate?",
            meaning=a.meaning,
            language_a=a.language,
            form_a=a.form,
            language_b=b.language,
            form_b=b.form,
            answer="",
            probability=round(float(sigmoid(linkage.log_odds[step])), 2),
            alignment_a=top,
            alignment_b=bottom,
            group_a=group_text(self._now.named_words(next(others))),
            group_b=group_text(self._now.named_words(next(others))),
            evidence=f"The answer concerns {size:,} words. {sounds}",
            word_a=ids[0],
            word_b=ids[1],
            asked_at=stamp(head),
        )

    def _aligned(self, pair: Indices) -> tuple[str, str, str]:
        """Two rows, and which of their correspondences speak for the words and against them."""
        table, sounds = self._table, [self._selection.words.sounds[own] for own in pair.tolist()]
        a, b = self._stand_in[pair].tolist()
        columns = best_alignment(table.encoded[a], table.encoded[b], table.scores)
        rows = [
            [GAP if x[side] is None else sounds[side][x[side]] for x in columns] for side in (0, 1)
        ]
        found: tuple[dict[str, None], ...] = ({}, {})
        for x, y, column in zip(*rows, columns, strict=True):
            if GAP not in (x, y):
                found[(column.score or 0) <= 0][f"{x} : {y}"] = None
        texts = zip(("Usual in the list's cognates", "Unusual"), found, strict=True)
        said = " ".join(f"{title}: {', '.join(own)}." for title, own in texts if own)
        return " ".join(rows[0]), " ".join(rows[1]), said

    def _remarks(self) -> list[str]:
        judged, kept = self._now.words.judged, self._kept.words.judged
        if kept.all():
            return ["Every word has your judgement, so there is nothing to ask."]
        text = (
            f"Run {self.run.id} was not given your cognate sets, so the questions ignore them. "
            f"A run with {option('keep_gold')} has no questions on words that you have judged."
        )
        return [Message(text)] * bool((judged & ~kept).any())
