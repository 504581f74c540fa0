"""PAM-like matrices, after Delmestri and Cristianini."""

from lexidb.scorers.pam.scoring import build
from lexidb.scorers.pam.training import train

__all__ = ["build", "train"]
