import numpy as np
from numpy.typing import NDArray


def n_step_td(
    V: NDArray[np.float64],
    episode: list[tuple[int, float, int, bool]],
    alpha: float,
    gamma: float,
    n: int,
) -> NDArray[np.float64]:
    """Apply online n-step TD to one episode (Sutton & Barto, equations 7.1 and 7.2).

    V        the value of each state, shape (n_states,).
    episode  a list of (state, reward, next_state, terminated): each step starting where the
             last one ended, and only the last one terminated. There may be one step, or over a
             thousand: too many for a recursive call each.
             States count from 0, and may recur. `next_state` may equal `state`.
             After the last step, what follows is worth 0, whatever V holds at its
             `next_state`, which may be a state that is also visited in the ordinary way.
    alpha    the step size, in (0, 1].
    gamma    the discount, in [0, 1].
    n        at least 1. It may exceed the length of the episode.

    Every step makes one update: the value of the state that it starts from moves towards the
    n-step return. That is the discounted sum of n rewards, starting with the step's own, which
    counts in full, plus the discounted value of the state that those n steps lead to. If the
    episode ends within the n steps, or with the last of them, it is the remaining rewards alone.
    Make the updates from the first step to the last, each from the values that the last one left.

    Return the whole table: V changed in place, or a changed copy (a list will do). States that
    no step starts from keep their values. Values may be negative or in the thousands. Each entry
    must be right within 1e-6 * max(1, largest magnitude in the answer), and must not depend on
    earlier calls.

    >>> episode = [(0, 1.0, 1, False), (1, 2.0, 2, False), (2, 4.0, 3, True)]
    >>> n_step_td(np.array([0.0, 0.0, 16.0, 9.0]), episode, 0.5, 0.5, 2)
    array([ 3.,  2., 10.,  9.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()
