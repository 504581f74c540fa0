"""A pair hidden Markov model, after Mackay and Kondrak (2005)."""

from lexidb.scorers.hmm.scoring import build
from lexidb.scorers.hmm.training import train

__all__ = ["build", "train"]
