import numpy as np
from numpy.typing import NDArray


def incremental_mc(
    V: NDArray[np.float64],
    counts: NDArray[np.int64],
    episode: list[tuple[int, float, int, bool]],
    gamma: float,
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Add one episode to first-visit Monte Carlo averages (Sutton & Barto, sections 5.1 and 2.4).

    V        the mean return of each state so far, shape (n_states,).
    counts   how many returns each of those means is over: integers, shape (n_states,).
             Where it is 0, V holds some finite guess, which the first return replaces.
    episode  a list of (state, reward, next_state, terminated): each step starting where the
             last one ended, and only the last one terminated. There may be one step, or over a
             thousand: too many for a recursive call each.
             States count from 0, and may recur. `next_state` may equal `state`.
             After the last step, what follows is worth 0, whatever V holds at its
             `next_state`, which may be a state that is also visited in the ordinary way.
    gamma    the discount, in [0, 1].

    A state is visited when a step starts from it. The return of a visit is the discounted sum of
    the rewards from that step on, and the step's own reward counts in full. Only a state's
    first visit in the episode is used: its count rises by 1, and its value becomes the mean over
    the earlier returns and this one. States that are not visited keep their values and counts.

    Return the pair (V, counts), changed in place or as changed copies (lists will do). Values
    may be negative or in the thousands, and counts in the thousands too. Counts must be exact,
    and each value right within 1e-6 * max(1, largest magnitude in the new V). Neither may depend
    on earlier calls.

    >>> episode = [(0, 2.0, 0, False), (0, 4.0, 1, True)]
    >>> incremental_mc(np.array([1.0, 9.0]), np.array([2, 0]), episode, 0.5)
    (array([2., 9.]), array([3, 0]))
    """
    ### BEGIN SOLUTION
    first_returns = {}
    G = 0.0
    for state, reward, _, _ in reversed(episode):
        G = reward + gamma * G
        # Going backwards, the first visit is the last to be written.
        first_returns[state] = G
    for state, G in first_returns.items():
        counts[state] += 1
        V[state] += (G - V[state]) / counts[state]
    return V, counts
    ### END SOLUTION
