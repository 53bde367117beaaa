import numpy as np
from numpy.typing import NDArray


def model_based_control(
    experience: list[tuple[int, int, float, int, bool]],
    n_states: int,
    n_actions: int,
    gamma: float,
) -> NDArray[np.float64]:
    """Estimate an MDP from experience, then plan in it (Sutton & Barto, sections 8.1 and 4.4).

    experience  at least one step (state, action, reward, next_state, terminated), in any order.
                States and actions count from 0. `next_state` may equal `state`. After a
                terminated step, what follows is worth 0, even if its `next_state` is a state
                that is also visited in the ordinary way.
    n_states    the number of rows of the result.
    n_actions   the number of its columns.
    gamma       the discount, in [0, 1].

    In the model, each thing that can follow an action in a state has the frequency that it has
    among all the steps that took this action there. An action that was never tried in a state
    is worth 0 there, and may still be that state's best action.

    Return the model's optimal action values, shape (n_states, n_actions); nested lists will do.
    Any method is fine. Either gamma is at most 0.9, or every policy comes to a terminated step
    or an untried action within 50 steps on average, so iterating until the change is below 1e-6
    is good enough. Rewards may be negative or in the thousands. Each entry must be right within
    1e-4 * max(1, largest magnitude in the answer), and must not depend on earlier calls.

    >>> steps = [(0, 0, 1.0, 1, False), (1, 0, 2.0, 1, True), (1, 1, 8.0, 0, True)]
    >>> model_based_control(steps, 2, 2, 0.5)
    array([[5., 0.],
           [2., 8.]])
    """
    ### BEGIN SOLUTION
    tries = np.zeros((n_states, n_actions))
    rewards = np.zeros((n_states, n_actions))
    moves = np.zeros((n_states, n_actions, n_states))
    for state, action, reward, next_state, terminated in experience:
        tries[state, action] += 1
        rewards[state, action] += reward
        if not terminated:
            moves[state, action, next_state] += 1
    tries = np.maximum(tries, 1)
    P = moves / tries[:, :, np.newaxis]
    R = rewards / tries
    # Value iteration, on action values.
    Q, change = np.zeros((n_states, n_actions)), np.inf
    while change >= 1e-7:
        backup = R + gamma * P @ Q.max(axis=1)
        change = np.abs(backup - Q).max()
        Q[:] = backup
    return Q
    ### END SOLUTION
