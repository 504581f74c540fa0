"""LIFT, the dictionary format of FLEx and WeSay. Each sense of an entry is a word."""

from collections import Counter
from collections.abc import Iterator

from lexidb.lexicon.records import WordList
from lexidb.readers.dictionary import add_sense, language_of
from lexidb.readers.draft import Draft
from lexidb.readers.entry import Entry
from lexidb.readers.source import Source
from lexidb.readers.xml_tree import Element, parse, root_tag

OPTIONS = ("language", "no_meanings")


def recognises(source: Source) -> bool:
    return root_tag(source) == "lift"


def read(source: Source) -> WordList:
    draft = Draft(source, "lift")
    language, items = language_of(draft), parse(source).all("entry")
    glossed = Counter(tag for item in items for sense in _senses(item) for tag in _glosses(sense))
    written = Counter(tag for item in items for tag in _forms(item) if not _is_ipa(tag))
    gloss_tag = max(glossed, key=lambda tag: glossed[tag] * (1 + (tag == "en")), default="")
    form_tag = max(written, key=written.__getitem__, default="")
    draft.assumptions.append(f"The meanings are the glosses in {gloss_tag!r}.")
    for item in items:
        for sense in list(_senses(item)) or [item]:
            entry = _entry(item, sense, language, form_tag)
            glosses = _glosses(sense)
            entry.extra |= {
                f"gloss_{t}": "; ".join(x) for t, x in glosses.items() if t != gloss_tag
            }
            if "dateDeleted" in item.attributes:
                draft.skip(entry, "deleted", "the entry is marked as deleted")
            else:
                add_sense(draft, entry, glosses.get(gloss_tag, ()))
    draft.give_ids(unique=False)
    draft.unify_names()
    return draft.finish()


def _entry(item: Element, sense: Element, language: str, form_tag: str) -> Entry:
    forms = _forms(item)
    spoken = [form.text("text") for form in item.all("pronunciation", "form")]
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
    forms = item.all("lexical-unit", "form") or item.all("citation", "form")
    return {x.attributes.get("lang", ""): x.text("text") for x in forms if x.text("text")}


def _glosses(sense: Element) -> dict[str, list[str]]:
    """By language: the glosses or, failing those, the definition."""
    found: dict[str, list[str]] = {}
    for gloss in sense.all("gloss"):
        if gloss.text("text"):
            found.setdefault(gloss.attributes.get("lang", ""), []).append(gloss.text("text"))
    defined = {
        x.attributes.get("lang", ""): [x.text("text")] for x in sense.all("definition", "form")
    }
    return defined | found


def _is_ipa(tag: str) -> bool:
    return "fonipa" in tag.lower()
