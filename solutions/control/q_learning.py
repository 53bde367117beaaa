from typing import Any

import numpy as np
from numpy.typing import NDArray


def q_learning(
    env: Any,
    episodes: int,
    alpha: float,
    gamma: float,
    epsilon: float,
    rng: np.random.Generator,
) -> NDArray[np.float64]:
    """Learn action values with Q-learning (Sutton & Barto, section 6.5).

    env       speaks Gymnasium. States and actions count from 0; there may be just one action.
                  state, info = env.reset()
                  next_state, reward, terminated, truncated, info = env.step(action)
                  env.observation_space.n, env.action_space.n, env.action_space.sample()
              Each episode may start in another state, and `next_state` may equal the state.
    episodes  play exactly this many. Only the env ends an episode, and some last several
              hundred steps. One unused reset() is fine.
    alpha     the step size, constant, in (0, 1].
    gamma     the discount, in [0, 1].
    epsilon   the chance of exploring, constant, in [0, 1].
    rng       a NumPy generator. Draw what you like from it, or from any other generator.

    Q starts at 0, and is updated after every step. Choose each action epsilon-greedily from the
    current Q: with probability epsilon any action, each as likely, the greedy one included;
    otherwise a greedy one, with ties broken in any way. Values that differ by less than 1e-3
    may count as tied.

    The target uses the best action in `next_state`. You may choose your next action before or
    after the update. After a terminated step, what follows is worth 0, whatever Q holds at
    `next_state`, which may be a state that is also visited in the ordinary way. A truncated step
    ends the episode but still bootstraps. If both flags are set, `terminated` wins.

    Return Q, shape (n_states, n_actions); nested lists will do. Values may be negative or in the
    thousands. Each entry must be what the steps that you took lead to, within
    1e-6 * max(1, largest magnitude in the answer), and must not depend on earlier calls.
    """
    ### BEGIN SOLUTION
    n_actions = env.action_space.n
    Q = np.zeros((env.observation_space.n, n_actions))

    def choose(state: int) -> int:
        return int(rng.integers(n_actions) if rng.random() < epsilon else Q[state].argmax())

    for _ in range(episodes):
        state, _ = env.reset()
        ended = False
        while not ended:
            action = choose(state)
            next_state, reward, terminated, truncated, _ = env.step(action)
            target = reward if terminated else reward + gamma * max(Q[next_state].tolist())
            Q[state, action] += alpha * (target - Q[state, action])
            state, ended = next_state, terminated or truncated
    return Q
    ### END SOLUTION
