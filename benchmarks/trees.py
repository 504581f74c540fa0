"""The default tree of a default run, beside plain neighbour joining: quartet distances."""

import time
import tomllib
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

import lexidb
from benchmarks.detection import write_rows
from benchmarks.harness import DATA, ROOT, report
from benchmarks.phylogenies import Family
from lexidb.evaluate.trees import TreeShape, agreement
from lexidb.lexicon.records import Language
from lexidb.readers.formats.reference_tree import read_reference
from lexidb.writers.names import taxon_names

LARGE = ("austro-asiatic", "austronesian", "indo-european", "pama-nyungan", "sino-tibetan")
SMALL = ("bahnaric", "huon", "romance", "uralic")
SIMULATED = 40


def main() -> None:
    usual = tomllib.loads((ROOT / "benchmarks/classifications.toml").read_text(encoding="utf-8"))
    with TemporaryDirectory() as name:
        folder = Path(name)
        _table("Training families", folder, ((DATA / "train" / x, usual[x]) for x in usual))
        families = map(Family, range(SIMULATED))
        simulated = (
            (write_rows(folder / f"{seed}.tsv", own.rows()), own.root.newick() + ";")
            for seed, own in enumerate(families)
        )
        _table("Simulated families", folder, simulated)
        for title, names in (("The five large test lists", LARGE), ("The others", SMALL)):
            trees = [(DATA / "trees" / f"{x}.nwk").read_text(encoding="utf-8") for x in names]
            paths = [DATA / "test" / f"{x}.tsv" for x in names]
            _table(f"{title}, against Glottolog", folder, zip(paths, trees, strict=True))


def _table(title: str, folder: Path, lists: Iterable[tuple[Path, str]]) -> None:
    rows = [(path.stem, *_measured(path, tree, folder)) for path, tree in lists]
    rows.append(("mean", *map(fmean, list(zip(*rows, strict=True))[1:])))
    columns = ("list", "languages", "groups", "lexidb", "CPU s", "neighbour joining", "its CPU s")
    report(title, columns, rows[-1:] if len(rows) > SIMULATED else rows)


def _measured(path: Path, reference: str, folder: Path) -> tuple[float, ...]:
    """The peer is DendroPy's neighbour joining, on the distances of the same run."""
    import dendropy

    (database := folder / "trees.sqlite").unlink(missing_ok=True)
    db, theirs, ours, plain = lexidb.Database(database), *(folder / x for x in "abc")
    run = lexidb.run(db, path)
    theirs.write_text(reference, encoding="utf-8")
    start = time.process_time()
    notes = lexidb.export(db, run, "newick", ours, force=True).notes
    middle = time.process_time()
    lexidb.export(db, run, "distances", plain, force=True)
    taxa, *columns = zip(*map(str.split, plain.read_text().splitlines()[1:]), strict=True)
    values = np.nan_to_num(np.array(columns, float), nan=1).tolist()
    lines = [
        ",".join(map(str, [x, *row])) for x, row in zip(("", *taxa), (taxa, *values), strict=True)
    ]
    matrix = dendropy.PhylogeneticDistanceMatrix.from_csv(iter(lines))
    plain.write_text(matrix.nj_tree().as_string("newick", unquoted_underscores=True))
    end = time.process_time()
    languages = [
        Language(x["language"]) for x in lexidb.sql(db, "SELECT DISTINCT language FROM lexicon")
    ]

    def shape(file: Path) -> TreeShape:
        return read_reference(file, languages, taxon_names([x.name for x in languages]))

    a, b = (agreement(shape(own), shape(theirs), len(languages)) for own in (ours, plain))
    apart = [int(x.split("these ")[1].split()[0]) for x in notes if "no evidence of kinship" in x]
    return a.languages, sum(apart) or 1, a.distance, middle - start, b.distance, end - middle
