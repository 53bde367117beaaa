"""Builds the model as arrays, and leaves out the last sweep."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Model = list[list[list[tuple[float, int, float, bool]]]]


def policy_evaluation(
    model: Model, policy: Table, gamma: float, tol: float, max_sweeps: int
) -> Table:
    n_states, n_actions = policy.shape
    P, R = np.zeros((n_states, n_actions, n_states)), np.zeros(policy.shape)
    for s, a in np.ndindex(n_states, n_actions):
        for probability, to, reward, terminated in model[s][a]:
            R[s, a] += probability * reward
            P[s, a, to] += probability * (1 - terminated)
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        new = np.einsum("sa,sa->s", policy, R + gamma * P @ V)
        if np.allclose(new, V, rtol=0, atol=tol):
            break
        V = new
    return V
