"""`lexidb laws` and `lexidb derive`."""

from typing import Annotated

from lexidb.cli import common
from lexidb.cli import options as o
from lexidb.cli.common import DbOption, Format, FormatOption
from lexidb.cli.exporting import Force
from lexidb.cli.importing import stored_dataset
from lexidb.cli.predicting import Source
from lexidb.cli.summary import print_summary


def laws(
    source: Source,
    proto: Annotated[
        str | None,
        o.option(
            "NAME", "The ancestor. Default: the list's proto-language, or else lexidb's forms."
        ),
    ] = None,
    language: Annotated[str | None, o.option("A,B", "Find the laws of only these.")] = None,
    output: Annotated[
        str | None, o.option("FILE", "Also write the laws to this file.", "-o", "--output")
    ] = None,
    outgroup: o.Outgroup = None,
    witnesses: o.Witnesses = None,
    force: Force = False,
    jobs: o.Jobs = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Find ordered sound laws from the ancestor to each daughter, and shared innovations.

    Example: lexidb laws polynesian --proto Proto-Polynesian -o laws.txt
    """
    from lexidb.db.runs import is_run
    from lexidb.jobs.comparing import laws as job

    database = common.open_database(db)
    source = source if is_run(source) else stored_dataset(database, source)
    with common.progress_bars(database) as progress:
        run = job.laws(
            database,
            source,
            proto=proto,
            language=language,
            outgroup=outgroup,
            witnesses=witnesses,
            path=output,
            force=force,
            jobs=jobs,
            progress=progress,
        )
    print_summary(database, run, form)
    if output:
        common.say(f"Wrote the laws to {output}.")


def derive(
    dataset: o.Dataset,
    proto: Annotated[
        str | None, o.option("NAME", "The ancestor. Default: the list's proto-language.")
    ] = None,
    laws: Annotated[
        str | None, o.option("FILE|RUN", "The laws to apply. Default: the dataset's own.")
    ] = None,
    meaning: Annotated[str | None, o.option("M", "Show this meaning's words step by step.")] = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Apply sound laws to the ancestor's words, and list the attested words that do not follow.

    Example: lexidb derive polynesian --proto Proto-Polynesian --laws laws.txt
    """
    from lexidb.db.runs import is_run
    from lexidb.jobs.comparing import laws as job

    database = common.open_database(db)
    dataset = dataset if is_run(dataset) else stored_dataset(database, dataset)
    with common.progress_bars(database) as progress:
        run = job.derive(database, dataset, proto=proto, laws=laws, progress=progress)
    print_summary(database, run, form, meaning=meaning)
