"""`lexidb train`."""

from pathlib import Path
from typing import Annotated

import typer

from lexidb.cli import common
from lexidb.cli import options as o
from lexidb.cli.importing import stored_dataset


def command(
    datasets: Annotated[
        list[str], typer.Argument(metavar="DATASET_OR_PATH...", help="Lists with judgements.")
    ],
    name: Annotated[str, o.option("N", "The model. An existing one gets a new version.", "--name")],
    kind: Annotated[str, o.choice("pam|hmm|llw|dbn|cordi|adaptive", "What to train.")] = "pam",
    preset: Annotated[str | None, o.choice("day6|day6b", "A PAM family of the paper's.")] = None,
    languages: o.Languages = None,
    without_languages: Annotated[str | None, o.option("A,B", "Leave these out.")] = None,
    notation: o.Notation = None,
    judgements: o.Judgements = None,
    gap_symbol: Annotated[
        bool | None, typer.Option(help="For PAM: learn each symbol's gap score. Default: yes.")
    ] = None,
    save: Annotated[Path | None, o.option("FILE", "Also write the model as JSON.")] = None,
    jobs: o.Jobs = None,
    db: common.DbOption = None,
) -> None:
    """Learn a model from cognate judgements, and store it as a new version.

    Example: lexidb train dyen --name day6b --preset day6b
    """
    from lexidb.jobs.training import train

    database = common.open_database(db)
    with common.progress_bars(database) as progress:
        stored = train(
            database,
            [stored_dataset(database, dataset) for dataset in datasets],
            name,
            kind=kind,
            preset=preset,
            languages=languages,
            without_languages=without_languages,
            notation=notation,
            judgements=judgements,
            gap_symbol=gap_symbol,
            save=save,
            jobs=jobs,
            progress=progress,
        )
    trained_on, pairs = stored.model.trained_on, stored.model.parameters.get("pairs")
    common.show(
        f"Trained {name} version {stored.version} on {f'{pairs:,} pairs from ' if pairs else ''}"
        f"{sum(map(len, trained_on.values())):,} languages of {', '.join(trained_on)}.\n"
        f"Use it with: lexidb run DATASET --scorer {kind}:{name}"
    )
