"""Finding the word, language or meaning that a user names."""

from lexidb.db.engine import Connection
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision
from lexidb.errors import NotFound
from lexidb.lexicon.names import choose_names, name_key
from lexidb.lexicon.state import State


def find_name(lexicon: State, kind: str, name: str) -> int:
    ids = {item.name: key for key, item in lexicon.named(kind).items()}
    return ids[choose_names([name], ids, kind)[0]]


def find_word(connection: Connection, revision: Revision, text: str) -> tuple[int, int]:
    """The IDs of a word and of its meaning, from a word_id or from LANGUAGE:MEANING[:FORM]."""
    revision = revision._replace(gold=None)
    is_number = text.isdecimal() and len(text) < 10
    state = load_state(connection, revision, id=[int(text)] if is_number else [])
    if state.words:
        return int(text), state.words[int(text)].meaning
    if ":" not in text:
        raise NotFound(
            f"{revision.dataset} has no word {text}. Give a word_id, or LANGUAGE:MEANING."
        )
    language, rest = _split(state, "language", text)
    meaning, form = _split(state, "meaning", rest)
    words = load_state(connection, revision, meaning_id=[meaning]).words
    own = {key: word.form for key, word in words.items() if word.language == language}
    found = [key for key in own if form in ("", own[key])]
    if len(found) != 1:
        choices = ", ".join(f"{key} ({own[key]})" for key in own)
        hint = f" Give a word_id: {choices}." if own else ""
        raise NotFound(f"{text!r} fits {'several words' if found else 'no word'}.{hint}")
    return found[0], meaning


def _split(lexicon: State, kind: str, text: str) -> tuple[int, str]:
    """The longest name that the text starts with, since names may have colons; and the rest."""
    known, parts = {name_key(x.name) for x in lexicon.named(kind).values()}, text.split(":")
    cut = next((n for n in range(len(parts), 0, -1) if name_key(":".join(parts[:n])) in known), 1)
    return find_name(lexicon, kind, ":".join(parts[:cut])), ":".join(parts[cut:])
