"""How a dataset's statements differ, in words: its laws, names for patterns and answers."""

from lexidb.db.engine import Connection
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision
from lexidb.lexicon.answers import words_of
from lexidb.lexicon.changes import Difference
from lexidb.lexicon.state import State
from lexidb.lexicon.statements import Statements, statement_differences


def restated(
    connection: Connection, revision: Revision, old: Statements, new: Statements
) -> list[Difference]:
    """Languages and words are named as the revision has them."""
    if not (keys := sorted(key for key in {*old, *new} if old.get(key) != new.get(key))):
        return []
    asked = {key: words for key in keys if (words := words_of(key))}
    state = load_state(connection, revision._replace(gold=None), id=set().union(*asked.values()))
    found = statement_differences(old, new, {key: x.name for key, x in state.languages.items()})
    for key, words in asked.items():
        field = "cognate" if words[1:] else "loan"
        sides = (own.get(key, "") for own in (old, new))
        found.append(Difference("changed", None, asked_words(state, words), field, *sides))
    return found


def asked_words(state: State, keys: list[int] | tuple[int, ...]) -> str:
    """Such as: English 'hand' and German 'Hand' for 'hand'."""
    words = [state.words.get(key) for key in keys]
    names = (
        f"{state.languages[x.language].name} {x.form!r}" if x else f"the deleted word {key}"
        for key, x in zip(keys, words, strict=True)
    )
    meaning = next((f" for {state.meanings[x.meaning].name!r}" for x in words if x), "")
    return " and ".join(names) + meaning
