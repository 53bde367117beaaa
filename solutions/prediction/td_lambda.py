import numpy as np
from numpy.typing import NDArray


def td_lambda(
    V: NDArray[np.float64],
    episode: list[tuple[int, float, int, bool]],
    alpha: float,
    gamma: float,
    lam: float,
) -> NDArray[np.float64]:
    """Apply online TD(lambda) to one episode (Sutton & Barto, section 12.2, with a table).

    V        the value of each state, shape (n_states,).
    episode  a list of (state, reward, next_state, terminated): each step starting where the
             last one ended, and only the last one terminated. There may be one step, or over a
             thousand: too many for a recursive call each.
             States count from 0, and may recur. `next_state` may equal `state`.
             After the last step, what follows is worth 0, whatever V holds at its
             `next_state`, which may be a state that is also visited in the ordinary way.
    alpha    the step size, in (0, 1].
    gamma    the discount, in [0, 1].
    lam      lambda, in [0, 1].

    Use accumulating traces (not replacing or dutch ones), which start at 0 in each call. At every
    step, in order: all traces fade by gamma * lam; the trace of the step's state rises by 1; and
    every state's value moves by alpha, times the step's TD error, times its own trace. The TD
    error is worked out once for the step, from the values that the step before left.

    Return the whole table: V changed in place, or a changed copy (a list will do). States that
    no step starts from keep their values. Values may be negative or in the thousands. Each entry
    must be right within 1e-6 * max(1, largest magnitude in the answer), and must not depend on
    earlier calls.

    >>> episode = [(0, 0.0, 1, False), (1, 8.0, 2, True)]
    >>> td_lambda(np.array([0.0, 0.0, 9.0]), episode, 0.5, 0.5, 0.5)
    array([1., 4., 9.])
    """
    ### BEGIN SOLUTION
    traces = np.zeros(len(V))
    for state, reward, next_state, terminated in episode:
        traces *= gamma * lam
        traces[state] += 1
        following = 0.0 if terminated else V[next_state]
        error = reward + gamma * following - V[state]
        V += alpha * error * traces
    return V
    ### END SOLUTION
