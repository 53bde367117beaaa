"""Plain Python: an endless generator of sweeps, state by state."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise
from math import fsum

Episode = list[tuple[int, float, int, bool]]


def sweeps(episodes: list[Episode], n: int, alpha: float, gamma: float) -> Iterator[list[float]]:
    leaving: list[Episode] = [[] for _ in range(n)]
    for step in chain(*episodes):
        leaving[step[0]].append(step)
    V = [0.0] * n
    while True:
        yield V
        V = [
            v + alpha * fsum(r - v if done else r + gamma * V[s2] - v for _, r, s2, done in steps)
            for v, steps in zip(V, leaving, strict=True)
        ]


def batch_td(
    episodes: list[Episode], n_states: int, alpha: float, gamma: float, tol: float, max_sweeps: int
) -> list[float]:
    for old, new in islice(pairwise(sweeps(episodes, n_states, alpha, gamma)), max_sweeps):
        if all(-tol < after - before < tol for before, after in zip(old, new, strict=True)):
            break
    return new
