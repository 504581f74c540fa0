"""Storing answers to questions: one at a time, or those of a file."""

from dataclasses import dataclass

from lexidb.db.load_state import load_state
from lexidb.db.revisions import revision_of
from lexidb.errors import BadArgument, Clash
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.restating import asked_words
from lexidb.jobs.editing.returned import check_dataset
from lexidb.jobs.editing.revising import refuse_clashes
from lexidb.jobs.editing.wording import with_loan_set, without_stale_cells
from lexidb.lexicon.answers import NO, UNSURE, YES, answer_key
from lexidb.lexicon.corrections import memberships
from lexidb.lexicon.merge import Side
from lexidb.lexicon.names import listed
from lexidb.lexicon.state import State
from lexidb.readers.cells import denies_loan
from lexidb.readers.faults import Fault, line_ranges, refuse
from lexidb.readers.formats.answers import AnswerFile, FileAnswer, known_answer

_NONE = "none"


@dataclass(frozen=True)
class AnswerQuestion:
    word_a: int | str
    word_b: int | str | None
    """Without it, the question is whether the first word is a loan."""
    answer: str
    """yes, no or unsure; or none, to take an answer back."""

    def apply(self, loaded: Loaded) -> str:
        answer = known_answer(self.answer.strip())
        if answer is None and self.answer.strip().lower() != _NONE:
            raise BadArgument(f"The answer is yes, no, unsure or none, and not {self.answer!r}.")
        named = (own for own in (self.word_a, self.word_b) if own is not None)
        words = tuple(own if isinstance(own, int) else loaded.find_word(own)[0] for own in named)
        loaded.load(id=words)
        if fault := _misfit(loaded.old, words):
            raise BadArgument(f"That is no question: {fault}.")
        _store(loaded, words, answer)
        what = asked_words(loaded.old, words) + (" are cognate" if words[1:] else " is a loan")
        return (
            f"Answer {answer} to whether {what}"
            if answer
            else f"Take back the answer to whether {what}"
        )


@dataclass(frozen=True)
class TakeAnswers:
    file: AnswerFile
    prefer: Side | None

    def apply(self, loaded: Loaded) -> str:
        file = self.file
        loaded.load(id=sorted({key for own in file.answers for key in own.words}))
        stale, clashes = self._stale(loaded), []
        for own in file.answers:
            had = _stored(loaded, own.words)
            if own.answer == had or (own in stale and not own.words[1:]):
                continue
            if had not in (YES, NO):
                _store(loaded, own.words, own.answer)
            elif own.answer == UNSURE:
                loaded.remarks.append(f"Line {own.line} is unsure, so the answer {had} stays.")
            else:
                field = "cognate" if own.words[1:] else "loan"
                clashes.append(Clash(asked_words(loaded.old, own.words), field, had, own.answer))
                if self.prefer == "file":
                    _store(loaded, own.words, own.answer)
        if clashes and self.prefer is None:
            refuse_clashes(file.name, clashes)
        remarks = (
            (clashes, f"{len(clashes):,} clash(es) went the way of the {self.prefer}."),
            (file.unanswered, f"{file.unanswered:,} question(s) have no answer yet."),
            (
                stale,
                f"A word of line(s) {line_ranges([own.line for own in stale])} has since been "
                "deleted or given another meaning, so those answers have no effect.",
            ),
            (
                file.other_columns,
                f"Only the answers are stored, and not the column(s) {listed(file.other_columns)}.",
            ),
        )
        loaded.remarks += [text for is_so, text in remarks if is_so]
        return f"Answers from {file.name}"

    def _stale(self, loaded: Loaded) -> set[FileAnswer]:
        """The answers whose questions no longer stand. Those that never did are refused."""
        file, connection, head = self.file, loaded.connection, loaded.head
        for number, digest in sorted(file.asked_at):
            check_dataset(connection, file.name, head, number, digest)
        stale = [own for own in file.answers if _misfit(loaded.old, own.words)]
        ids = {key for own in stale for key in own.words}
        revisions = (revision_of(connection, head.dataset_id, n) for n, _ in file.asked_at if ids)
        earlier = [load_state(connection, own, id=ids) for own in revisions]
        never = (own for own in stale if all(_misfit(state, own.words) for state in earlier))
        refuse(file.name, [Fault(own.line, _misfit(loaded.old, own.words)) for own in never])
        return set(stale)


def _misfit(state: State, words: tuple[int, ...]) -> str:
    """Why there is no question about these words, if there is none."""
    if lacking := [key for key in words if key not in state.words]:
        return f"the dataset has no word {lacking[0]}"
    if len(set(words)) < len(words):
        return "the two words are one and the same"
    if len({state.words[key].meaning for key in words}) > 1:
        return f"the words {words[0]} and {words[1]} have different meanings"
    return ""


def _stored(loaded: Loaded, words: tuple[int, ...]) -> str | None:
    if not words[1:] and (word := loaded.old.words.get(words[0])):
        if word.loan or any(own.set.loan for own in memberships(word)):
            return YES
        if denies_loan(word.extra):
            return NO
    return loaded.old_statements.get(answer_key(*words))


def _store(loaded: Loaded, words: tuple[int, ...], answer: str | None) -> None:
    loaded.stated[answer_key(*words)] = answer if words[1:] or answer == UNSURE else None
    if not words[1:]:
        word, mark = loaded.old.words[words[0]], answer if answer in (YES, NO) else ""
        loaded.new.words[words[0]] = without_stale_cells(word, with_loan_set(word, mark))
