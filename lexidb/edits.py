"""The changes that `lexidb.edit` and `Dataset.edit` take."""

# ruff: noqa: F401

from lexidb.jobs.editing.ancestor.forms import AcceptForms, ProtoForm, SetProtoForms
from lexidb.jobs.editing.ancestor.laws import SetLaws, TakeLaws
from lexidb.jobs.editing.ancestor.patterns import MergePatterns, NamePatterns, NameReflexes
from lexidb.jobs.editing.answering import AnswerQuestion
from lexidb.jobs.editing.sets.accepting import AcceptRun
from lexidb.jobs.editing.sets.direct import ConfirmSets, MergeSets, MoveWord, RenameSet, SplitWords
from lexidb.jobs.editing.sets.reviewed import AlignWords, CorrectSets
from lexidb.jobs.editing.undoing import Undo
from lexidb.jobs.editing.word_edits import (
    AddWord,
    Delete,
    DeleteWords,
    Merge,
    Rename,
    Segment,
    SetFields,
    SetFieldsOfAll,
)
