"""ALINE joined with the correspondences of each two languages, after Kondrak (2009).

It is named for CORDI, his program that finds them. They are found in the list that is scored,
without judgements. Training sets how much they count.
"""

from lexidb.scorers.cordi.scoring import build
from lexidb.scorers.cordi.training import train

__all__ = ["build", "train"]
