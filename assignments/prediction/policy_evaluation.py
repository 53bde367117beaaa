import numpy as np
from numpy.typing import NDArray


def policy_evaluation(
    model: list[list[list[tuple[float, int, float, bool]]]],
    policy: NDArray[np.float64],
    gamma: float,
    tol: float,
    max_sweeps: int,
) -> NDArray[np.float64]:
    """Evaluate a policy by dynamic programming (Sutton & Barto, section 4.1).

    model       model[state][action] lists what can happen, as (probability, next_state, reward,
                terminated). States and actions count from 0, and every state has every action.
                Probabilities sum to 1, and may be tiny or 0. Several outcomes may share a
                `next_state`, and it may be `state` itself. After a terminated outcome, what
                follows is worth 0, even if its `next_state` is a state that has a value.
    policy      policy[state, action] is the chance of that action, shape (n_states, n_actions).
    gamma       the discount, in [0, 1]. Even at 1, the policy may never reach an end.
    tol         above 0.
    max_sweeps  from 1 to over ten thousand: too many for a recursive call each.

    V starts at 0. One sweep gives each state its expected update (equation 4.5). Either work out
    the whole sweep from the V that it began with, or go through the states 0, 1, 2, ... in place,
    storing each new value once it is complete: the results differ on the way, and both are right.
    Stop when a sweep's largest absolute change is below `tol` (you may keep that last sweep or
    not), or else after `max_sweeps` sweeps. No case is so near `tol` that rounding decides.

    Return V as it then stands, converged or not, shape (n_states,); a list will do. Rewards may
    be negative or in the thousands. Each entry must be right within
    1e-6 * max(1, largest magnitude in the answer), and must not depend on earlier calls.

    >>> stay, leave = [(1.0, 0, 2.0, False)], [(1.0, 0, 6.0, True)]
    >>> policy_evaluation([[stay, leave]], np.array([[0.5, 0.5]]), 0.5, 1e-6, 2)
    array([5.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()
