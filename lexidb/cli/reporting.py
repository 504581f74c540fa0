"""`lexidb report`."""

from lexidb.cli import common, options
from lexidb.cli.common import DbOption
from lexidb.cli.exporting import Force, Output


def command(
    run: options.Run,
    output: Output,
    outgroup: options.Outgroup = None,
    reference: options.Reference = None,
    force: Force = False,
    db: DbOption = None,
) -> None:
    """Write one page, to browse offline or to mail, with a run's sets and the evidence for them.

    Example: lexidb report latest -o report.html
    """
    from lexidb.jobs.publishing.reporting import report

    database = common.open_for_reading(db)
    path = report(database, run, output, outgroup=outgroup, reference=reference, force=force)
    common.show(f"Wrote {output} ({path.stat().st_size / 1e6:.1f} MB). Open it in a browser.")
