"""The Bellman equation of a wrong model, which may have no solution."""

import numpy as np

from autograder.authoring import Unpredictable

from ...common.numbers import Table


def fixed_point(flow: Table, R: Table, longest: float = 150) -> Table:
    """The V that equals R + flow @ V, if the model ends within `longest` steps on average."""
    system = np.eye(len(R)) - flow
    try:
        V, horizon = np.linalg.solve(system, np.column_stack([R, np.ones(len(R))])).T
    except np.linalg.LinAlgError:
        raise Unpredictable from None
    if not 0 < horizon.min() <= horizon.max() < longest:
        # Sweeps may be cut off before they settle, and solvers each fail in their own way.
        raise Unpredictable
    return np.asarray(V)
