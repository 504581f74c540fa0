"""The varieties of each test list that the shipped detector was trained on, from other lists."""

from benchmarks.detection import lexicon_in, training_lists
from benchmarks.harness import DATA, report
from lexidb.evaluate.leakage import seen_in_training

OTHER_NAMES = {
    "Aromanian": "Vlach",
    "BELARUSIAN": "Byelorussian",
    "Campidanese": "Sardinian C",
    "Castilian_Spanish": "Spanish",
    "Central_Catalan": "Catalan",
    "Hakka": "Meixian",
    "Logudorese": "Sardinian L",
    "NORWEGIAN_RIKSMAL": "Riksmal",
    "OSSETIC_IRON": "Ossetic",
    "Provençal_Occitan": "Provencal",
    "Romanian": "Rumanian List",
    "SORBIAN_LOWER": "Lusatian L",
    "SORBIAN_UPPER": "Lusatian U",
}
"""Test varieties, and what a training list calls them. The pairs are model-labelled."""


def main() -> None:
    trained = {
        name: [language.name for language in source.languages.records().values()]
        for name, source in training_lists(DATA).items()
    }
    rows = []
    for path in sorted((DATA / "test").iterdir()):
        tested = [language.name for language in lexicon_in(path).languages.records().values()]
        same = seen_in_training(tested, trained)
        renamed = [OTHER_NAMES[name] for name in tested if name in OTHER_NAMES and name not in same]
        other = seen_in_training(renamed, trained)
        lists = [name for name in trained if seen_in_training(same + other, {name: trained[name]})]
        rows.append((path.stem, len(tested), len(same), len(other), ", ".join(lists)))
    columns = "test list", "varieties", "in training by name", "under another name", "in the lists"
    report("Overlap between training and test", columns, rows)
