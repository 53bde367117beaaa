import numpy as np
from numpy.typing import NDArray


def psec_td(
    episodes: list[list[tuple[int, int, float, int, bool]]],
    policy: NDArray[np.float64],
    gamma: float,
) -> NDArray[np.float64]:
    """Find the values to which batch PSEC-TD(0) converges (Pavse et al. 2020, Algorithm 1).

    episodes  at least one episode: a list of (state, action, reward, next_state, terminated),
              each step starting where the last one ended, and only the last one terminated.
              States and actions count from 0. `next_state` may equal `state`, and an action may
              have a different outcome each time. After a terminated step, what follows is
              worth 0, even if its `next_state` is a state that is also visited in the ordinary
              way. A batch may have over a thousand steps.
    policy    the policy to evaluate: policy[state, action] is the chance of that action, shape
              (n_states, n_actions). It may be 0, even for an action that is in the batch.
    gamma     the discount, in [0, 1].

    A step's weight is the chance that `policy` gives its action, divided by the frequency of
    that action among all the batch's steps from that state. The weight multiplies the TD target
    alone, not the whole TD error: a step's increment is alpha * (weight * target - V[state]),
    where the target is the reward plus the discounted value of what follows.
    So an action that was never tried in a state counts as worth 0, and the policy is not
    renormalised. A state that no step starts from is worth 0.

    Return the V at which each state's increments sum to 0, shape (n_states,); a list will do.
    Any method is fine, and solving the equations is far quicker than sweeping. Under `policy`,
    the batch's model always ends, or comes to an untried action, within 100 steps on average from
    any state. If you sweep, alpha = 1 / (the most visits to any state) is stable, and a largest
    change below 1e-9 is good enough; that can take tens of thousands of sweeps. Rewards may be
    negative or in the thousands. Each entry must be right within
    1e-4 * max(1, largest magnitude in the answer), and must not depend on earlier calls.

    >>> batch = [[(0, 0, 4.0, 1, True)], [(0, 0, 4.0, 1, True)], [(0, 1, 0.0, 1, True)]]
    >>> psec_td(batch, np.array([[0.5, 0.5], [0.5, 0.5]]), 1.0)
    array([2., 0.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()
