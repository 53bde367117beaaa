import numpy as np
from numpy.typing import NDArray


def epsilon_greedy(q_values: NDArray[np.float64], epsilon: float, rng: np.random.Generator) -> int:
    """Draw an action from the epsilon-greedy policy (Sutton & Barto, sections 2.2 and 5.4).

    q_values  the value of each action; there is at least one, and they count from 0. Values may
              be negative or in the thousands. Any two are equal or at least 1e-3 apart, and
              large ones far enough for `np.isclose` to tell. Leave the array as it is: the same
              one is passed again.
    epsilon   the chance of exploring, in [0, 1].
    rng       a NumPy generator. Draw what you like from it, or from any other generator.

    With probability epsilon, return any action, each as likely, the greedy one included.
    Otherwise return a greedy action; if several tie, each of them is as likely. Calls must be
    independent of each other. A NumPy integer is a fine result.

    >>> epsilon_greedy(np.array([1.0, 4.0, -2.0]), 0.0, np.random.default_rng(0))
    1
    """
    # YOUR CODE HERE
    raise NotImplementedError()
