"""A small list for the workbench's tests, and what is stored of it."""

from lists import write_table

WORDS = """
    DOCULECT | CONCEPT | IPA
    Ana | hand | lima
    Bek | hand | lime
    Cor | hand | kotu
    Dun | hand | kote
    Eri | hand | sar
    Ana | eye | mata
    Bek | eye | mate
    Cor | eye | mato
    Dun | eye | ata
    Eri | eye | gul
    Ana | tear | waimata
    Bek | tear | waimate
    Cor | tear | supo
    Dun | tear | supe
    Eri | tear | gulden"""


def make_list(project, folder, words=WORDS):
    """With a run that has lima and lime, kotu and kote, and mata to ata as sets."""
    dataset = project.import_words(write_table(folder / "list.tsv", words))
    return dataset, dataset.run(scorer="lcsr", threshold=0.45).id


def ids(dataset, *forms):
    known = dict(dataset.words()[["form", "word_id"]].itertuples(index=False))
    return [int(known[form]) for form in forms]


def stored_sets(dataset, meaning):
    """The forms of each set. One that is a run's proposal has ~ before it, and a doubt ? after."""
    found = {}
    columns = dataset.word_columns(meaning=meaning)
    for form, label, proposed in zip(columns.form, columns.set, columns.proposed, strict=True):
        if label:
            shown = "~" * proposed + form + "?" * label.endswith("?")
            found.setdefault(label.rstrip("?"), []).append(shown)
    return sorted(" ".join(forms) for forms in found.values())
