"""A run's settings, each with what it means to a reader who does not know lexidb."""

from collections.abc import Iterator

from lexidb.evaluate.ranking import Flags
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.reviewing.summary import Summary
from lexidb.lexicon.names import listed
from lexidb.scorers import ScorerName
from lexidb.writers.report.findings import ExplainedSetting

_SCORERS = {
    "adaptive": "It gives two words the probability that they are cognate, from how alike they "
    "are and from the sound correspondences that recur in this list.",
    "lcsr": "It scores two words by the share of the longer that they have in common, in order.",
    "nedit": "It scores two words by how few edits turn one into the other.",
    "aline": "It scores two words by how alike their sounds are in phonetic features.",
}
_TRAINED = (
    "It scores two words by which sounds corresponded in the cognates that it was trained on."
)
_BETWEEN_DICTIONARIES = (
    "It gives two words the probability that they are cognate, from the sound correspondences "
    "that recur in these dictionaries and from how near their senses are."
)
_ACROSS = "A set here is an etymon, and may hold words of several meanings."
_METHODS = {
    "exact": "For each meaning, the sets whose pairs together score most above the threshold. "
    "Where that is not proven, they are the best that were found.",
    "components": "Words are in one set if a chain of pairs above the threshold joins them.",
    "none": "Pairs were scored, and no sets were made.",
}
_INDUCED = (
    "The run was not told what the words mean, and sought cognates among all of them. That is far "
    "harder, so its figures cannot be compared with those of other runs."
)


def explained_settings(
    summary: Summary, selection: Selection, given: Flags
) -> Iterator[ExplainedSetting]:
    yield from _method(summary)
    yield from _words(summary, selection)
    yield ExplainedSetting(
        "Gold",
        selection.revision.gold.name if selection.revision.gold else "none",
        "The cognate judgements that are stored with the list, by their version. A run is "
        "compared with them afterwards, and sees them only if an option here says so.",
    )
    yield from _given(summary, int(given.sum()), len(given))
    run = summary.run
    yield ExplainedSetting("Finished", f"{run.finished_at:%Y-%m-%d %H:%M} UTC", "")
    again = "With the same words and settings, this release gives the same result."
    yield ExplainedSetting("Program", f"lexidb {run.program_version}", again)
    if citation := selection.dataset.citation:
        yield ExplainedSetting("Source", citation, "Cite it if you use these words.")
    if licence := selection.dataset.licence:
        yield ExplainedSetting(
            "Licence", licence, "The terms on which these words may be passed on."
        )


def _method(summary: Summary) -> Iterator[ExplainedSetting]:
    run, (setting,) = summary.run, summary.settings
    version = summary.model_versions.get(setting.model_id or 0)
    name = setting.scorer + (f"@{version}" if version else "")
    if run.settings.of_dictionaries:
        yield ExplainedSetting("Scorer", name, _BETWEEN_DICTIONARIES)
    else:
        kind = ScorerName.parse(setting.scorer).kind
        yield ExplainedSetting("Scorer", name, _SCORERS.get(kind, _TRAINED))
    details = (
        (
            "Model",
            (run.settings.model or "")[:12],
            "The fingerprint of what the scorer had learned.",
        ),
        ("Power", setting.power, "How many steps of sound change the scorer's matrix stands for."),
        ("Alignment", setting.align, "Global aligns whole words, and local their likest parts."),
        ("Measure", setting.measure, "The formula that makes a score of an alignment."),
    )
    yield from (
        ExplainedSetting(a, str(value), b) for a, value, b in details if value not in (None, "")
    )
    yield ExplainedSetting(
        "Threshold",
        f"{setting.threshold:g}",
        "A score above it speaks for one set, and a score below it against. A higher threshold "
        "makes smaller and surer sets.",
    )
    proof = f", {summary.proven:,} of {summary.partitions:,} proven optimal"
    method = f"{setting.method}{proof * (setting.method in ('exact', 'transitive'))}"
    if run.settings.across_meanings:
        yield ExplainedSetting("Across meanings", "yes", _ACROSS)
    if run.kind == "run":
        if not run.settings.of_dictionaries:
            yield ExplainedSetting("Partition", method, _METHODS[setting.method or "none"])
    elif not run.settings.new_languages:
        yield ExplainedSetting("Induction", method, _INDUCED, is_caveat=True)
    if donors := run.settings.donors:
        yield ExplainedSetting(
            "--donors", ", ".join(donors), "Loans were sought from these languages."
        )


def _words(summary: Summary, selection: Selection) -> Iterator[ExplainedSetting]:
    words, stored = selection.words, selection.dataset
    sounds = "sounds" if words.notation == "phonetic" else "letters, which only hint at sounds"
    yield ExplainedSetting("Notation", words.notation, f"The words were compared as {sounds}.")
    yield ExplainedSetting(
        "Revision",
        str(selection.revision.number),
        "The state of the word list. Each edit makes one.",
    )
    meanings = summary.run.settings.meanings or stored.meanings.name.tolist()
    for kind, own, every in (
        ("Languages", words.languages, stored.languages),
        ("Meanings", meanings, stored.meanings),
    ):
        if len(own) < len(every):
            meaning = "The run was limited to these, and its figures hold for them alone."
            yield ExplainedSetting(kind, f"{len(own):,} of {len(every):,}", meaning)


def _given(summary: Summary, given: int, words: int) -> Iterator[ExplainedSetting]:
    settings, count = summary.run.settings, f"{given:,} of {words:,} words"
    if (every := settings.keep_every) == 1:
        yield ExplainedSetting(
            "--keep-gold",
            count,
            "The run was given gold, kept its sets and learned from them. So its agreement with "
            "gold is no test of it, and only the words that are not marked as given are its own "
            "findings.",
            is_caveat=True,
        )
    elif every:
        yield ExplainedSetting(
            f"--keep-every {every}",
            count,
            f"The run was given gold for one meaning in {every}, kept those sets and learned from "
            "them. Its figures count only the other meanings, and are higher than it would reach "
            "with no help.",
            is_caveat=True,
        )
    if new := settings.new_languages:
        yield ExplainedSetting(
            "--new-languages",
            listed(new),
            "The run was not told what the words of these languages mean, and attached them to "
            "the sets of the others, which are marked as given. Its figures count only pairs with "
            "a word of a new language.",
            is_caveat=True,
        )
    if new and settings.keep_gold:
        meaning = "The other languages' sets are gold's, and are no finding of the run."
        yield ExplainedSetting("--keep-gold", count, meaning, is_caveat=True)
    if seen := dict(summary.notes).get("seen in training"):
        yield ExplainedSetting("Seen in training", "yes", seen, is_caveat=True)
    if accepted := dict(summary.notes).get("accepted"):
        yield ExplainedSetting("Gold from a run", "in part", accepted, is_caveat=True)
