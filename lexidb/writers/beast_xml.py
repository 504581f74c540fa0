"""A ready analysis for BEAST 2.7, which needs no package beside its core.

The model is the usual one for cognates: a binary covarion, a relaxed clock and a Yule tree. Each
meaning is corrected on its own for the sets that no language has, and so nobody recorded.
"""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

from lexidb.errors import Unsuitable
from lexidb.writers.matrix import Matrix
from lexidb.writers.publication import Publication, write_lines

_FEWEST_LANGUAGES = 3
_NOT_IN_COMMENT = re.compile(r"(?<=-)-|[\x00-\x1f\ufffe\uffff]|\$(?=\()")
"""BEAST takes $(name) for a variable, even in a comment."""

_SEQUENCE = '    <sequence taxon="{}" value="{}"/>'
_MEANING = """\
        <distribution id="likelihood.{name}" spec="TreeLikelihood" useAmbiguities="true"
                      tree="@the.tree" siteModel="@site.model" branchRateModel="@relaxed.clock">
          <data id="meaning.{name}" spec="FilteredAlignment" data="@all.words"
                filter="{first}-{last}" ascertained="true" excludeto="1"
                userDataType="@covarion.states"/>
        </distribution>"""
_INGROUP = """\
        <distribution id="ingroup.prior" spec="MRCAPrior" tree="@the.tree" monophyletic="true">
          <taxonset id="ingroup.taxa" spec="TaxonSet">{}</taxonset>
        </distribution>"""


def write(publication: Publication, path: Path) -> list[str]:
    matrix = Matrix(publication, ascertainment=True)
    if len(matrix.taxa) < _FEWEST_LANGUAGES:
        raise Unsuitable(f"An analysis for BEAST takes at least {_FEWEST_LANGUAGES} languages.")
    named = zip(matrix.taxa, publication.lexicon.languages.name, strict=True)
    ingroup = [
        f'<taxon id="{x}" spec="Taxon"/>' for x, own in named if own not in publication.outgroup
    ]
    template = (files(__package__) / "beast_analysis.xml").read_text(encoding="utf-8")
    text = Template(template).substitute(
        comments="\n".join(f"  {_NOT_IN_COMMENT.sub(' ', line)}" for line in matrix.comments()),
        sequences="\n".join(_SEQUENCE.format(*row) for row in matrix.rows()),
        branches=2 * len(matrix.taxa) - 2,
        ingroup=_INGROUP.format("".join(ingroup)) if publication.outgroup and ingroup[1:] else "",
        meanings="\n".join(_MEANING.format(name=x, first=a, last=b) for x, a, b in matrix.ranges()),
    )
    write_lines(path, filter(None, text.splitlines()))
    return matrix.notes(path)
