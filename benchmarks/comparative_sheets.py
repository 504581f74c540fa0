"""Real lists as comparative tables: a row for each set, or several columns for each language."""

from anyascii import anyascii

FIELDS = {
    "form": ["Form", "form", "Word", "IPA", "Phonetic", "Forma"],
    "value": ["Value", "Original"],
    "spelling": ["Orthography", "Spelling"],
    "gloss": ["Gloss", "gloss", "Meaning"],
    "source": ["Source", "References", "Page", "Quelle"],
    "comment": ["Comments", "Notes", "Hinweis"],
    "label": ["Cognacy", "Cog", "Class"],
}
JOINS = ["{0}-{1}", "{0}_{1}", "{0} {1}", "{0} ({1})", "{1} {0}", "{1}_{0}"]


def row_sets(sheet) -> list[list[str]]:
    """A row for each cognate set. Only its place says that, or a column of labels or roots."""
    chance, rows = sheet.chance, []
    sheet.truth.has_labels = True
    how = sheet.step(chance.choice(["set letters", "set numbers", "roots", "bare rows"]))
    is_repeated = sheet.maybe("meaning in each row", 0.5)
    for number, (meaning, place, cells) in enumerate(_sets(sheet), 1):
        side = {
            "set letters": [chr(65 + place)],
            "set numbers": [str(number)],
            "roots": ["*" + next(filter(None, cells)).partition(",")[0]],
            "bare rows": [],
        }[how]
        name = meaning if is_repeated or not place else ""
        rows.append([name, *side, *(cell or sheet.gap for cell in cells)])
    side = {"roots": [chance.choice(["Root", "Etymon"])], "bare rows": []}
    header = side.get(how, [chance.choice(["Set", "Cognate set", "Set no."])])
    return [[sheet.header("meaning"), *header, *sheet.languages], *rows]


def label_strings(sheet) -> list[list[str]]:
    """The classes of all the languages are one string."""
    chance, words = sheet.chance, sheet.truth.words
    sheet.truth.has_labels = True
    rows = [[sheet.header("meaning"), chance.choice(["Scores", "Cognacy", sheet.header("label")])]]
    rows[0] += sheet.languages
    are_numbers = sheet.maybe("spaced numbers", 0.3)
    for meaning in sheet.meanings:
        slots = [words.get((x, meaning), [])[:1] for x in sheet.languages]
        words |= {(x, meaning): own for x, own in zip(sheet.languages, slots, strict=True) if own}
        labels = list(dict.fromkeys(own[0][1] for own in slots if own))
        marks = [str(i + 1) if are_numbers else chr(97 + i) for i in range(len(labels))]
        classes = (marks[labels.index(own[0][1])] if own else "*" for own in slots)
        forms = (own[0][0] if own else sheet.gap for own in slots)
        rows.append([meaning, " ".join(classes) if are_numbers else "".join(classes), *forms])
    return [[row[0], *row[2:], row[1]] for row in rows] if sheet.maybe("last", 0.3) else rows


def fields(sheet) -> list[list[str]]:
    """Each language has its form, and some of a value, spelling, gloss, source and comment."""
    chance, truth = sheet.chance, sheet.truth
    others = chance.sample(
        ["value", "spelling", "gloss", "source", "comment"], chance.randint(1, 3)
    )
    kinds = ["form", *others, *["label"] * truth.has_labels]
    headers = {kind: chance.choice(FIELDS[kind]) for kind in kinds}
    if "spelling" in kinds or "value" in kinds:
        headers["form"] = "Form"  # Beside IPA, either might be called the word's form.
    if sheet.maybe("shuffled", 0.5):
        chance.shuffle(kinds)
    truth.steps += headers.values()
    join = sheet.step(chance.choice([*JOINS, "two rows", "two rows", "name repeated"]))
    is_one_row = join in JOINS
    columns = [[sheet.header("meaning"), *[""] * (not is_one_row), *sheet.meanings]]
    for language in sheet.languages:
        for kind in kinds:
            name = language if kind == kinds[0] or join == "name repeated" else ""
            top = [join.format(language, headers[kind])] if is_one_row else [name, headers[kind]]
            columns.append(top + [_field(sheet, kind, language, m) for m in sheet.meanings])
    return list(map(list, zip(*columns, strict=True)))


def _field(sheet, kind: str, language: str, meaning: str) -> str:
    form = sheet.cell(language, meaning, 0)
    if kind == "form" or (language, meaning) not in sheet.truth.words:
        return form * (kind == "form")
    page = sheet.chance.randint(1, 300)
    return {
        "value": f"{form} (K91:{page})",
        "spelling": anyascii(form).lower(),
        "gloss": meaning,
        "source": f"Lee 1999: {page}",
        "comment": sheet.comments(1)[0],
        "label": sheet.cell(language, meaning, 1),
    }[kind]


def _sets(sheet):
    """Each set's meaning, its place among that meaning's sets, and each language's words."""
    for meaning in sheet.meanings:
        slots = [sheet.truth.words.get((x, meaning), ()) for x in sheet.languages]
        for place, label in enumerate(dict.fromkeys(x for own in slots for _, x in own)):
            yield meaning, place, [", ".join(f for f, x in own if x == label) for own in slots]
