"""`lexidb sweep`."""

from typing import Annotated

from lexidb.cli import common
from lexidb.cli import options as o
from lexidb.cli.common import DbOption, Format, FormatOption
from lexidb.cli.importing import stored_dataset
from lexidb.cli.summary import print_summary


def command(
    dataset: o.Dataset,
    scorers: Annotated[str, o.option("A,B", "Such as pam:day6,pam:day6b,nedit.")] = "lcsr",
    powers: Annotated[str | None, o.option("1:10", "PAM powers. Default: 1 to 10.")] = None,
    aligns: Annotated[str | None, o.choice("global,local", "Default: both.")] = None,
    measures: Annotated[str | None, o.choice("raw,sim1", "Default: all of the scorer's.")] = None,
    thresholds: Annotated[
        str | None, o.option("0.3:0.7:0.05", "Without any, pairs are only ranked.")
    ] = None,
    partitions: Annotated[str, o.choice("exact,components,none", "With --thresholds.")] = "exact",
    languages: o.Languages = None,
    pick_dataset: Annotated[
        str | None, o.option("DATASET", "Pick the best cell on this dataset, and report that.")
    ] = None,
    pick_languages: Annotated[
        str | None, o.option("A,B", "Pick the best cell on these languages, and report that.")
    ] = None,
    metric: Annotated[str | None, o.choice("NAME", "The metric to rank and pick cells by.")] = None,
    notation: o.Notation = None,
    jobs: o.Jobs = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Evaluate a grid of settings against gold, and store every cell's metrics.

    Example: lexidb sweep sample --scorers lcsr,nedit --thresholds 0.2:0.6:0.05
    """
    from lexidb.jobs.detecting.sweeping import Grid, pick_and_report, sweep

    grid = Grid(
        o.words(scorers) or ["lcsr"],
        o.numbers(powers, int, "--powers"),
        o.words(aligns),
        o.words(measures),
        o.numbers(thresholds, float, "--thresholds"),
        o.words(partitions) or ["exact"],
    )
    database, metric = common.open_database(db), metric or grid.usual_metric
    with common.progress_bars(database) as progress:
        name = stored_dataset(database, dataset)
        if pick_dataset is None and pick_languages is None:
            run_id = sweep(
                database,
                name,
                grid,
                languages=languages,
                notation=notation,
                jobs=jobs,
                progress=progress,
            )
        else:
            _, run_id = pick_and_report(
                database,
                name,
                grid,
                languages=languages,
                pick_dataset=pick_dataset and stored_dataset(database, pick_dataset),
                pick_languages=pick_languages,
                metric=metric,
                notation=notation,
                jobs=jobs,
                progress=progress,
            )
    print_summary(database, run_id, form, metric)
