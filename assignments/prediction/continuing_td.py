import numpy as np
from numpy.typing import NDArray


def continuing_td(
    V: NDArray[np.float64],
    steps: list[tuple[int, float, int]],
    alpha: float,
    gamma: float,
) -> NDArray[np.float64]:
    """Run TD(0) along a stretch of a task that never ends (Sutton & Barto, sections 3.3 and 6.1).

    V        the value of each state, shape (n_states,).
    steps    a list of (state, reward, next_state), each starting where the last one ended.
             There may be one step, or over a thousand: too many for a recursive call each.
             States count from 0, and may recur. `next_state` may equal `state`. No state is
             terminal, and the task goes on after the last step: only the recording stops.
    alpha    the step size, in (0, 1].
    gamma    the discount, in [0, 1).

    Learn discounted values (not the average-reward ones of section 10.3), and learn online: make
    one TD(0) update for each step, in order, each from the values that the last one left. So a
    stream gives the same result in one call as in several pieces.

    Return the whole table: V changed in place, or a changed copy (a list will do). States that
    no step starts from keep their values. Values may be negative or in the thousands. Each entry
    must be right within 1e-6 * max(1, largest magnitude in the answer), and must not depend on
    earlier calls.

    >>> continuing_td(np.array([0.0, 4.0]), [(0, 2.0, 1), (1, 1.0, 0)], 0.5, 0.5)
    array([2., 3.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()
