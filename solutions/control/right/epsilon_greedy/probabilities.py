import numpy as np
from numpy.typing import NDArray


def epsilon_greedy(q: NDArray[np.float64], epsilon: float, rng: np.random.Generator) -> int:
    best = np.isclose(q, q.max())
    return int(rng.choice(len(q), p=epsilon / len(q) + (1 - epsilon) * best / best.sum()))
