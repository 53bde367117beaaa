"""The book's algorithm, which updates n steps after each visit."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def n_step_td(V: Table, episode: Episode, alpha: float, gamma: float, n: int) -> Table:
    S, R = [episode[0][0]], [0.0]
    T, t = 10**9, 0
    while True:
        if t < T:
            _, reward, next_state, terminated = episode[t]
            S.append(next_state)
            R.append(reward)
            if terminated:
                T = t + 1
        tau = t - n + 1
        if tau >= 0:
            G = sum(gamma ** (i - tau - 1) * R[i] for i in range(tau + 1, min(tau + n, T) + 1))
            if tau + n < T:
                G += gamma**n * V[S[tau + n]]
            V[S[tau]] += alpha * (G - V[S[tau]])
        if tau == T - 1:
            return V
        t += 1
