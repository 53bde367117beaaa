import numpy as np
from numpy.typing import NDArray


def certainty_equivalence(
    episodes: list[list[tuple[int, float, int, bool]]],
    n_states: int,
    gamma: float,
) -> NDArray[np.float64]:
    """Value the Markov reward process that best fits a batch (Sutton & Barto, section 6.3).

    episodes  at least one episode: a list of (state, reward, next_state, terminated), each
              step starting where the last one ended, and only the last one terminated.
              States count from 0, and may recur. `next_state` may equal `state`.
              After a terminated step, what follows is worth 0, even if its `next_state`
              is a state that is also visited in the ordinary way.
    n_states  the length of the result.
    gamma     the discount, in [0, 1].

    In the maximum-likelihood model, each thing that can happen in a state has the frequency
    that it has among all the batch's steps from that state. A state that is never a
    transition's `state` is worth 0.

    Return the model's values, shape (n_states,); a list will do. Any method is fine. The model
    always ends within 50 steps on average from any state, so iterating until the change is
    below 1e-6 is good enough. Rewards may be negative or in the thousands. Each entry must be
    right within 1e-4 * max(1, largest magnitude in the answer), and must not depend on
    earlier calls.

    >>> batch = [[(0, 0.0, 1, False), (1, 0.0, 2, True)], [(1, 4.0, 2, True)]]
    >>> certainty_equivalence(batch, 3, 0.5)
    array([1., 2., 0.])
    """
    ### BEGIN SOLUTION
    visits = np.zeros(n_states)
    rewards = np.zeros(n_states)
    moves = np.zeros((n_states, n_states))
    for episode in episodes:
        for state, reward, next_state, terminated in episode:
            visits[state] += 1
            rewards[state] += reward
            if not terminated:
                moves[state, next_state] += 1
    visits = np.maximum(visits, 1)
    P = moves / visits[:, np.newaxis]
    R = rewards / visits
    # The Bellman equation V = R + gamma P V.
    return np.linalg.solve(np.eye(n_states) - gamma * P, R)
    ### END SOLUTION
