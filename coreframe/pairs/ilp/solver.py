"""One call of HiGHS through PuLP, in the terms that PuLP 3.3 and 4 share."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import highspy
import numpy as np
import pulp

from coreframe.learning import Floats

Cycle = tuple[int, ...]
"""Variables such that the first must be 1 if all the others are: x₁ + … + xₖ - x₀ ≤ k - 1."""


def maximise(
    weights: Sequence[float], cycles: Iterable[Cycle], *, integer: bool, **options: Any
) -> Floats | None:
    """Return the values, from 0 to 1, of an optimum; None if HiGHS stopped at a limit."""
    problem = pulp.LpProblem("transitivity", pulp.LpMaximize)
    kind = "Integer" if integer else "Continuous"
    x = [problem.add_variable(f"x{number}", 0, 1, kind) for number in range(len(weights))]
    problem += pulp.lpDot(weights, x)
    for closing, *path in cycles:
        problem += pulp.lpSum([x[edge] for edge in path]) - x[closing] <= len(path) - 1
    with suppress(KeyError):  # PuLP 3.3 has no name for the status at a node limit.
        problem.solve(pulp.HiGHS(msg=False, gapRel=0, **options))
    if problem.solverModel.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    return np.array([variable.value() or 0.0 for variable in x])
