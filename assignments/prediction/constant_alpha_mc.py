import numpy as np
from numpy.typing import NDArray


def constant_alpha_mc(
    V: NDArray[np.float64],
    episode: list[tuple[int, float, int, bool]],
    alpha: float,
    gamma: float,
) -> NDArray[np.float64]:
    """Apply every-visit constant-alpha Monte Carlo to one episode (Sutton & Barto, equation 6.1).

    V        the value of each state, shape (n_states,).
    episode  a list of (state, reward, next_state, terminated): each step starting where the
             last one ended, and only the last one terminated. There may be one step, or over a
             thousand: too many for a recursive call each.
             States count from 0, and may recur. `next_state` may equal `state`.
             After the last step, what follows is worth 0, whatever V holds at its
             `next_state`, which may be a state that is also visited in the ordinary way.
    alpha    the step size, in (0, 1].
    gamma    the discount, in [0, 1].

    Every step makes one update: the value of the state that it starts from moves towards that
    visit's return. The return is the discounted sum of the rewards from that step on, and the
    step's own reward counts in full. Each update starts from the value that the last one left.
    Make them from the first step to the last, or from the last to the first: the results differ
    when a state recurs, and both are right.

    Return the whole table: V changed in place, or a changed copy (a list will do). States that
    no step starts from keep their values. Values may be negative or in the thousands. Each entry
    must be right within 1e-6 * max(1, largest magnitude in the answer), and must not depend on
    earlier calls.

    >>> episode = [(0, 2.0, 1, False), (1, 4.0, 2, True)]
    >>> constant_alpha_mc(np.array([0.0, 2.0, 9.0]), episode, 0.5, 0.5)
    array([2., 3., 9.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()
