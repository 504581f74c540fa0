"""Downloading a public dataset."""

import logging
import os
from pathlib import Path

from lexidb.db.engine import Database
from lexidb.errors import BadFile, OutOfReach, command
from lexidb.jobs.importing import import_file
from lexidb.jobs.importing.catalogue import entry
from lexidb.jobs.importing.report import ImportReport

_TIMEOUT_SECONDS = 30


def download(name: str) -> Path:
    """A catalogue dataset's file, hash checked: from the cache (LEXIDB_CACHE) or the network."""
    import pooch

    dataset = entry(name)
    target = Path(os.environ.get("LEXIDB_CACHE") or pooch.os_cache("lexidb")) / dataset.path
    pooch.get_logger().setLevel(logging.ERROR)
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    try:
        pooch.retrieve(
            dataset.url, f"sha256:{dataset.sha256}", target.name, target.parent, None, downloader
        )
    except OSError as error:
        raise OutOfReach(
            f"Cannot download {dataset.url}: {_cause(error)}. If you can get the file another way, "
            f"import it with: {command('import', target.name, name=name)}"
        ) from None
    except ValueError:
        raise BadFile(
            f"The file at {dataset.url} does not have the catalogue's SHA-256 hash, "
            "so it was not kept."
        ) from None
    return target


def fetch(db: Database, name: str) -> ImportReport:
    """Download a catalogue dataset and import it under its name."""
    dataset = entry(name)
    report = import_file(db, download(name), name=name, licence=dataset.licence)
    report.remarks.append(f"Licence: {dataset.licence}. Cite: {dataset.citation}")
    return report


def _cause(error: OSError) -> str:
    response = getattr(error, "response", None)
    if response is not None:
        return f"the server answered {response.status_code} {response.reason}"
    return error.strerror or "the server cannot be reached"
