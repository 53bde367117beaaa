import numpy as np
from numpy.typing import NDArray


def batch_mc(
    episodes: list[list[tuple[int, float, int, bool]]],
    n_states: int,
    gamma: float,
) -> NDArray[np.float64]:
    """Find the values to which batch Monte Carlo converges (Sutton & Barto, section 6.3).

    episodes  at least one episode: a list of (state, reward, next_state, terminated), each
              step starting where the last one ended, and only the last one terminated. There may
              be over a thousand episodes, or steps in one: too many for a recursive call each.
              States count from 0, and may recur. `next_state` may equal `state`.
              After the last step, what follows is worth 0, even if its `next_state` is a state
              that is also visited in the ordinary way.
    n_states  the length of the result.
    gamma     the discount, in [0, 1].

    Every step is a visit to the state that it starts from. Its return is the discounted sum of
    the rewards from that step to the end of its episode, and the step's own reward counts in
    full. Batch Monte Carlo ends at the values with the least squared error against the returns
    of all visits (every visit, not just the first), each counting equally. A state that is never
    visited is worth 0.

    Return those values, shape (n_states,); a list will do. Any method is fine, and no sweeps are
    needed. Rewards may be negative or in the thousands. Each entry must be right within
    1e-4 * max(1, largest magnitude in the answer), and must not depend on earlier calls.

    >>> batch = [[(0, 1.0, 1, False), (1, 2.0, 2, True)], [(1, 4.0, 2, True)]]
    >>> batch_mc(batch, 3, 0.5)
    array([2., 3., 0.])
    """
    ### BEGIN SOLUTION
    totals = np.zeros(n_states)
    visits = np.zeros(n_states)
    for episode in episodes:
        G = 0.0
        for state, reward, _, _ in reversed(episode):
            G = reward + gamma * G
            totals[state] += G
            visits[state] += 1
    # The mean is the number with the least squared error.
    return totals / np.maximum(visits, 1)
    ### END SOLUTION
