"""From counts of aligned symbols to a family of matrices: the paper's equations 1 to 3."""

import numpy as np

from lexidb.lexicon.arrays import Scores

POWERS = range(1, 11)


def mutation_probabilities(accepted: Scores) -> Scores:
    """M(i, j), the chance that j becomes i, from symmetric counts A(i, j) of aligned symbols."""
    occurrences = accepted.sum(axis=0)
    mutations = accepted - np.diag(accepted.diagonal())
    changes = mutations.sum(axis=0)
    mutability = changes / occurrences
    mu = 1
    m = mu * mutability * mutations / np.where(changes > 0, changes, 1)  # equation 1
    np.fill_diagonal(m, 1 - mu * mutability)  # equation 2
    return m


def pam_matrices(accepted: Scores) -> dict[int, Scores]:
    """PAM 1 to 10, with two decimals."""
    m = mutation_probabilities(accepted)
    f = accepted.sum(axis=0) / accepted.sum()
    family = {}
    for n in POWERS:
        pam = 10 * np.log10(np.linalg.matrix_power(m, n) / f[:, None])  # equation 3
        family[n] = np.round((pam + pam.T) / 2, 2) + 0.0  # Symmetric but for rounding; no -0.0.
    return family
