import numpy as np
from numpy.typing import NDArray


def epsilon_greedy(q: NDArray[np.float64], epsilon: float, _: object) -> np.intp:
    noise = 1e-4 * np.random.random(q.size)
    return np.argmax(noise if np.random.binomial(1, epsilon) else q + noise)
