"""LIFT, the dictionary format of FLEx and WeSay. Each sense of an entry is a word."""

import re
from collections import Counter
from collections.abc import Iterator

from lexidb.lexicon.files import ReadFile
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entry import Entry
from lexidb.readers.formats.dictionary import add_sense, gloss_tag, language_of
from lexidb.readers.formats.xml_tree import Element, parse, root_tag
from lexidb.readers.source import Source

_AUDIO = re.compile(r"^\S*-(?:zxxx|audio)\b|\.(?:wav|mp3|ogg|m4a|webm|wma|flac)$", re.IGNORECASE)
_MORPH_TYPE = ("morph-type", "morphtype")


def recognises(source: Source) -> bool:
    return root_tag(source) == "lift"


def read(source: Source) -> ReadFile:
    draft = Draft(source, "lift")
    language, items = language_of(draft), parse(source).all("entry")
    glossed = Counter(tag for item in items for sense in _senses(item) for tag in _glosses(sense))
    written = Counter(tag for item in items for tag in _forms(item) if not _is_ipa(tag))
    meant = gloss_tag(glossed, ["en"])
    form_tag = max(written, key=written.__getitem__, default="")
    draft.assumptions.append(f"The meanings are the glosses in {meant!r}.")
    for item in items:
        for sense in list(_senses(item)) or [item]:
            entry = _entry(item, sense, language, form_tag)
            glosses = _glosses(sense)
            entry.extra |= {f"gloss_{t}": "; ".join(x) for t, x in glosses.items() if t != meant}
            if "dateDeleted" in item.attributes:
                draft.skip(entry, "deleted", "the entry is marked as deleted")
            else:
                add_sense(draft, entry, glosses.get(meant, ()), _kinds(item, sense))
    return draft.finish_entries(unique_ids=False)


def _entry(item: Element, sense: Element, language: str, form_tag: str) -> Entry:
    forms = _forms(item)
    pronounced = _written(item.all("pronunciation", "form")).items()
    spoken = [text for tag, text in sorted(pronounced, key=lambda pair: not _is_ipa(pair[0]))]
    ipa = [*(text for tag, text in forms.items() if _is_ipa(tag)), *spoken, ""][0]
    spelt = [text for tag, text in forms.items() if not _is_ipa(tag)]
    form = forms.get(form_tag) or "".join(spelt[:1])
    source_id = sense.attributes.get("id") or item.attributes.get("id", "")
    extra = {f"form_{tag}": text for tag, text in forms.items() if text not in (form, ipa)}
    extra["part_of_speech"] = "; ".join(
        x.attributes.get("value", "") for x in sense.all("grammatical-info")
    )
    extra |= {"variants": "; ".join(x.text("form", "text") for x in item.all("variant"))}
    extra |= {
        "note": " ".join(x.text("form", "text") for own in (item, sense) for x in own.all("note"))
    }
    loans = [x for x in item.all("etymology") if x.attributes.get("type", "").lower() == "borrowed"]
    extra["donor"] = "; ".join(x.attributes.get("source", "") for x in loans)
    kept = {name: text for name, text in extra.items() if text.strip("; ")}
    return Entry(
        sense.line,
        source_id,
        language,
        "",
        form,
        ipa,
        loan=bool(loans),
        extra=kept,
        row=[form or ipa],
    )


def _senses(element: Element) -> Iterator[Element]:
    for sense in (*element.all("sense"), *element.all("subsense")):
        yield sense
        yield from _senses(sense)


def _forms(item: Element) -> dict[str, str]:
    """By writing system: the lexeme or, failing that, the citation form."""
    return _written(item.all("lexical-unit", "form")) or _written(item.all("citation", "form"))


def _written(forms: list[Element]) -> dict[str, str]:
    """By writing system, the first text. A recording has a writing system too, and is left out."""
    found: dict[str, str] = {}
    for form in forms:
        tag, text = form.attributes.get("lang", ""), form.text("text")
        if text and not _AUDIO.search(f"{tag} {text}"):
            found.setdefault(tag, text)
    return found


def _kinds(item: Element, sense: Element) -> list[str]:
    traits = [x for x in item.all("trait") if x.attributes.get("name", "").lower() in _MORPH_TYPE]
    return [x.attributes.get("value", "") for x in (*traits, *sense.all("grammatical-info"))]


def _glosses(sense: Element) -> dict[str, list[str]]:
    """By language: the glosses or, failing those, the definition."""
    found: dict[str, list[str]] = {}
    for gloss in sense.all("gloss"):
        if _written([gloss]):
            found.setdefault(gloss.attributes.get("lang", ""), []).append(gloss.text("text"))
    defined = {tag: [text] for tag, text in _written(sense.all("definition", "form")).items()}
    return defined | found


def _is_ipa(tag: str) -> bool:
    return "fonipa" in tag.lower()
