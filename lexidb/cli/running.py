"""`lexidb run`, `induce`, `resume` and `evaluate`."""

from typing import Annotated

import typer

from lexidb.cli import common
from lexidb.cli import options as o
from lexidb.cli.common import DbOption, Format, FormatOption
from lexidb.cli.importing import stored_dataset
from lexidb.cli.summary import print_summary


def run(
    dataset: o.Dataset,
    scorer: o.Scorer = "adaptive",
    threshold: o.Threshold = None,
    languages: o.Languages = None,
    meanings: o.Meanings = None,
    min_coverage: o.MinCoverage = None,
    notation: o.Notation = None,
    partition: Annotated[str, o.choice("exact|components|none", "How to make sets.")] = "exact",
    keep_gold: Annotated[
        bool,
        typer.Option(
            "--keep-gold", help="Keep your sets, answers and marks of loans, and learn from them."
        ),
    ] = False,
    keep_every: Annotated[
        int | None, o.option("N", "As --keep-gold for every Nth meaning; evaluate on the rest.")
    ] = None,
    donors: Annotated[
        str | None, o.option("A,B", "The languages that the others may have borrowed from.")
    ] = None,
    witnesses: o.Witnesses = None,
    across_meanings: Annotated[
        bool | None,
        typer.Option(
            "--across-meanings/--within-meanings",
            show_default=False,
            help="Also join the sets of different meanings into etyma. This is the default for "
            "dictionaries, whose glosses are free text.",
        ),
    ] = None,
    judgements: o.Judgements = None,
    power: o.Power = None,
    align: o.Align = None,
    measure: o.Measure = None,
    gap_open: o.GapOpen = None,
    gap_extend: o.GapExtend = None,
    effort: o.Effort = 1.0,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Find cognate sets, morphemes and loans: import, score, partition, evaluate and store.

    Example: lexidb run wordlist.xlsx
    """
    from lexidb.jobs.detecting import running
    from lexidb.jobs.detecting.compiling import compiling_ahead
    from lexidb.scorers.protocol import ScorerOptions

    database = common.open_database(db)
    with common.progress_bars(database) as progress, compiling_ahead(jobs):
        progress("Reading the words", 0, None)
        run_id = running.run(
            database,
            stored_dataset(database, dataset),
            scorer=scorer,
            options=ScorerOptions(power, align, measure, gap_open, gap_extend),
            threshold=threshold,
            partition=partition,
            languages=languages,
            meanings=meanings,
            min_coverage=min_coverage,
            notation=notation,
            judgements=judgements,
            keep_gold=keep_gold,
            keep_every=keep_every,
            donors=donors,
            witnesses=witnesses,
            across_meanings=across_meanings,
            effort=effort,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    print_summary(database, run_id, form)


def induce(
    dataset: o.Dataset,
    scorer: o.Scorer = "lcsr",
    threshold: o.Threshold = None,
    constraints: Annotated[
        str, o.choice("transitive|one-to-one|none", "Transitive includes one-to-one.")
    ] = "transitive",
    k: Annotated[int, o.option("K", "One-to-K: links to each other language.", "--k")] = 1,
    languages: o.Languages = None,
    new_languages: Annotated[
        str | None, o.option("A,B", "Hide only these meanings, and propose translations.")
    ] = None,
    keep_gold: Annotated[
        bool, typer.Option("--keep-gold", help="With --new-languages: attach to the judged sets.")
    ] = False,
    notation: o.Notation = None,
    judgements: o.Judgements = None,
    power: o.Power = None,
    align: o.Align = None,
    measure: o.Measure = None,
    gap_open: o.GapOpen = None,
    gap_extend: o.GapExtend = None,
    effort: o.Effort = 1.0,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Find cognates with the meanings hidden.

    Example: lexidb induce sample --languages French,Spanish,Italian
    """
    from lexidb.jobs.detecting import inducing
    from lexidb.scorers.protocol import ScorerOptions

    database = common.open_database(db)
    with common.progress_bars(database) as progress:
        run_id = inducing.induce(
            database,
            stored_dataset(database, dataset),
            scorer=scorer,
            options=ScorerOptions(power, align, measure, gap_open, gap_extend),
            threshold=threshold,
            constraints=constraints,
            k=k,
            languages=languages,
            new_languages=new_languages,
            notation=notation,
            judgements=judgements,
            keep_gold=keep_gold,
            effort=effort,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    print_summary(database, run_id, form)


def resume(
    run: o.Run = "latest",
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Finish an interrupted run, without redoing its finished meanings.

    Example: lexidb resume latest
    """
    from lexidb.jobs.managing import resuming

    database = common.open_for_reading(db)
    with common.progress_bars(database) as progress:
        run_id = resuming.resume(database, run, jobs=jobs, scheduler=scheduler, progress=progress)
    print_summary(database, run_id, form)


def evaluate(
    run: o.Run = "latest",
    judgements: o.Judgements = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Evaluate an earlier run against newer or other judgements.

    Example: lexidb evaluate 1 --judgements checked
    """
    from lexidb.jobs.detecting import evaluating

    database = common.open_for_reading(db)
    print_summary(database, evaluating.evaluate_run(database, run, judgements), form)
