"""Zero-one programs, solved by CP-SAT on one thread under a limit on its deterministic time.

It is called through `model_builder_helper`, which releases the GIL and, unlike `cp_model`, does not
load pandas: that import would cost more than partitioning most word lists.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Scores

WORK_PER_SECOND = 1e9
"""How many steps of the kernels count as one of CP-SAT's deterministic seconds."""
_PARAMETERS = (
    "num_workers:1 linearization_level:2 cp_model_presolve:false cp_model_probing_level:0 "
    "symmetry_level:0 add_lp_constraints_lazily:{lazily} catch_sigint_signal:false "
    "absolute_gap_limit:0 max_deterministic_time:{seconds}"
)

Row = tuple[Sequence[int], Sequence[int]]
"""The sum of the first variables, less the sum of the second, is at most 1."""


class Choice(NamedTuple):
    chosen: NDArray[np.bool_]
    bound: float
    """No choice gains more. Infinite if the solver found nothing."""


def maximise(
    gains: Scores, rows: Iterable[Row], hint: NDArray[np.bool_], work: float, lazily: bool = False
) -> Choice:
    """The best choice of variables found, starting from `hint`, which satisfies the rows.

    With `lazily`, a row enters the solver's linear program only once it is violated.
    """
    from ortools.linear_solver.python import model_builder_helper as builder

    scale = 2.0**48 / np.abs(gains).sum()
    model = builder.ModelBuilderHelper()
    model.set_maximize(True)
    # Rounding up keeps the bound true.
    for gain, hinted in zip(np.ceil(gains * scale).tolist(), hint.tolist(), strict=True):
        variable = model.add_var()
        model.set_var_lower_bound(variable, 0)
        model.set_var_upper_bound(variable, 1)
        model.set_var_integrality(variable, True)
        model.set_var_objective_coefficient(variable, gain)
        model.add_hint(variable, hinted)
    for plus, minus in rows:
        row = model.add_linear_constraint()
        model.set_constraint_lower_bound(row, -np.inf)
        model.set_constraint_upper_bound(row, 1)
        for sign, variables in ((1, plus), (-1, minus)):
            for variable in variables:
                model.add_term_to_constraint(row, variable, sign)
    solver = builder.ModelSolverHelper("sat")
    solver.set_solver_specific_parameters(
        _PARAMETERS.format(lazily=str(lazily).lower(), seconds=work / WORK_PER_SECOND)
    )
    solver.solve(model)
    if not solver.has_solution():
        return Choice(hint, np.inf)
    return Choice(np.greater(solver.variable_values(), 0.5), solver.best_objective_bound() / scale)
