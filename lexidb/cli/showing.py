"""`lexidb show`."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexidb.cli import common
from lexidb.cli import options as o
from lexidb.cli.common import DbOption, Format, FormatOption
from lexidb.cli.summary import print_summary
from lexidb.errors import BadArgument, NotFound
from lexidb.writers.rows import cell_len

if TYPE_CHECKING:
    from lexidb.db.engine import Database
    from lexidb.jobs.reviewing.evidence import PairEvidence


def command(
    target: Annotated[
        list[str] | None,
        typer.Argument(metavar="[run|dataset|model] NAME", help="Default: the latest run."),
    ] = None,
    meaning: Annotated[
        str | None, o.option("M", "This meaning's sets, or a dataset's words.")
    ] = None,
    pair: Annotated[
        tuple[str, str] | None,
        o.option("A B", "Explain a score: two word_ids or, with --meaning, languages or forms."),
    ] = None,
    cognates: Annotated[
        str | None,
        o.option("WORD", "A word's likeliest cognates in any meaning. Name it as for --pair."),
    ] = None,
    language: Annotated[
        str | None, o.option("A,B", "Only these languages' cognates, laws or derivations.")
    ] = None,
    loans: Annotated[
        bool, typer.Option("--loans", help="A run's loans, their sources and the evidence.")
    ] = False,
    word_families: Annotated[
        bool, typer.Option("--word-families", help="The morphemes that recur across meanings.")
    ] = False,
    patterns: Annotated[
        bool,
        typer.Option(
            "--patterns", help="A run's correspondence patterns, or those that you have named."
        ),
    ] = False,
    laws: Annotated[
        bool, typer.Option("--laws", help="A run's sound laws, or the text of a dataset's.")
    ] = False,
    derivations: Annotated[
        bool, typer.Option("--derivations", help="The forms that a run's laws give.")
    ] = False,
    innovations: Annotated[
        bool, typer.Option("--innovations", help="The shared innovations of a run of laws.")
    ] = False,
    power: o.Power = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Show a run, a meaning's aligned sets, one pair's score, loans, a dataset or a model.

    Example: lexidb show latest --meaning night --pair English French
    """
    from lexidb.db.runs import PREDICTING, WITH_LAWS
    from lexidb.jobs.managing import inspecting
    from lexidb.jobs.reviewing import evidence
    from lexidb.jobs.reviewing.etymologies import Etymologies
    from lexidb.jobs.reviewing.patterns import kind_of_run, patterns_of

    database = common.open_for_reading(db)
    kind, name, version = inspecting.identify(database, target or ["latest"])
    if (pair and kind != "run") or (meaning and kind == "model"):
        raise BadArgument(f"{name} is a {kind}, and --{'pair' if pair else 'meaning'} needs a run.")
    of_laws = laws + derivations + innovations
    asked = loans + word_families + patterns + of_laws
    if kind == "dataset" and asked == 1 and (laws or patterns):
        return _print_statements(database, name, laws, form)
    if asked and (kind != "run" or pair or asked > 1):
        raise BadArgument(
            "--loans, --word-families, --patterns, --laws, --derivations and --innovations each go "
            "alone, with a run."
        )
    if cognates and (kind != "run" or pair or asked):
        raise BadArgument("--cognates goes alone, with a run.")
    held = kind_of_run(database, name) if kind == "run" else ""
    if language and not (cognates or of_laws or held in WITH_LAWS):
        raise BadArgument("--language goes with --cognates, or with a run of sound laws.")
    if of_laws:
        from lexidb.cli import law_tables
        from lexidb.jobs.reviewing.laws import DerivedWord, RunLaws

        result = RunLaws(database, name, language, ["laws"] if innovations else WITH_LAWS)
        if derivations:
            return common.print_table(DerivedWord._fields, result.words(meaning), form)
        return (law_tables.print_laws if laws else law_tables.print_innovations)(result, form)
    if cognates:
        return _print_cognates(database, name, cognates, meaning, language, form)
    if patterns:
        return common.print_table(*patterns_of(database, name, meaning)[1:3], form)
    if asked:
        (found := Etymologies(database, name, meaning)).need_them()
        common.print_table(*(found.loans() if loans else found.word_families()), form)
        return common.say(found.reach) if loans else None
    if kind == "dataset":
        about, table = inspecting.describe_dataset(database, name, meaning)
    elif kind == "model":
        about, table = inspecting.describe_model(database, name, version, power or 1)
    elif pair:
        return _print_pair(evidence.explain_pair(database, name, *pair, meaning), form)
    elif meaning and held not in PREDICTING + WITH_LAWS:
        return _print_sets(database, name, meaning, form)
    else:
        return print_summary(database, name, form, meaning=meaning, language=language)
    (common.show if form == Format.table else common.say)(about + "\n")
    return common.print_table(*table, form)


def _print_statements(database: "Database", dataset: str, laws: bool, form: Format) -> None:
    from lexidb.jobs.reviewing.patterns import NamedPattern, stated

    text, names = stated(database, dataset)
    if not laws:
        common.print_table(NamedPattern._fields, names, form)
    elif text:
        common.show(text)
    else:
        common.say(f"{dataset} has no sound laws.")


def _print_cognates(
    database: "Database",
    run: str,
    word: str,
    meaning: str | None,
    language: str | None,
    form: Format,
) -> None:
    from lexidb.jobs.reviewing.likely_cognates import LikelyCognate, likely_cognates

    found = likely_cognates(database, run, word, meaning, language)
    common.print_table(LikelyCognate._fields, found, form)


def _print_sets(database: "Database", run: str, meaning: str, form: Format) -> None:
    from lexidb.db.summaries import AlignedWord
    from lexidb.jobs.reviewing.etymologies import Etymologies
    from lexidb.jobs.reviewing.evidence import aligned_sets
    from lexidb.sounds.aligned import AlignedRow

    sets = aligned_sets(database, run, meaning)
    if not sets:
        raise NotFound(f"That run has no sets for {meaning!r}.")
    if form != Format.table:
        common.print_table(AlignedWord._fields, [word for words in sets for word in words], form)
        return
    rows: list[tuple[object, ...]] = []
    is_mixed = len({word.meaning for words in sets for word in words}) > 1
    for words in sets:
        lines = _in_columns(
            [AlignedRow.stored(x.alignment, x.set_aside).bracketed() for x in words]
        )
        lines = [
            x + "  (metathesis)" * bool(w.metathesis) for x, w in zip(lines, words, strict=True)
        ]
        if rows and rows[-1][0] is None:  # A blank line follows each set of several words.
            rows.append((None,) * 7)
        rows += [
            (
                None if i else w.label,
                w.word_id,
                w.language,
                w.form + f" ‘{w.meaning}’" * is_mixed,
                line,
                w.confidence,
                w.regularity,
            )
            for i, (w, line) in enumerate(zip(words, lines, strict=True))
        ]
    common.print_table(
        ["set", "word_id", "language", "form", "alignment", "confidence", "regularity"], rows
    )
    found = Etymologies(database, run, meaning)
    for title, table in (("Morphemes", found.morpheme_sets()), ("Loans", found.loans())):
        if table[1]:
            common.show(f"\n{title}\n")
            common.print_table(*table)


def _print_pair(evidence: "PairEvidence", form: Format) -> None:
    first, second = evidence.words
    if form != Format.table:
        common.print_table(["sound_a", "sound_b", "score"], evidence.columns, form)
    else:
        top, bottom, scores = zip(*evidence.columns, strict=True)
        values = ["." if score is None else f"{round(score, 2) + 0:g}" for score in scores]
        rows = [
            [f"{first.language} {first.form}", *top],
            [f"{second.language} {second.form}", *bottom],
        ]
        common.show("\n".join(_in_columns([*rows, ["score", *values]], "  ")) + "\n")
    score, threshold = evidence.score, evidence.threshold
    above, lines = score is not None and score > threshold, list(evidence.steps)
    if score is None:
        lines.append("The run did not store their score.")
    else:
        side = "above" if above else "not above"
        lines.append(f"Their score is {score:.3f}, {side} the threshold of {threshold:g}.")
    if evidence.together is not None:
        why = "" if evidence.together == above else ": other pairs or constraints outweigh this one"
        lines.append(f"The run put them in {'one set' if evidence.together else 'two sets'}{why}.")
    (common.show if form == Format.table else common.say)("\n".join(lines))


def _in_columns(rows: list[list[str]], between: str = " ") -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        between.join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
