from typing import Any

import numpy as np


class Agent:
    def __init__(self, n_states: int, n_actions: int, epsilon: float) -> None:
        self.Q = np.zeros((n_states, n_actions))
        self.epsilon = epsilon

    def act(self, state: int) -> int:
        best = np.isclose(self.Q[state], self.Q[state].max())
        chances = self.epsilon / best.size + (1 - self.epsilon) * best / best.sum()
        return int(np.random.choice(best.size, p=chances))


def q_learning(env: Any, episodes: int, alpha: float, gamma: float, epsilon: float, _: Any) -> Any:
    agent = Agent(env.observation_space.n, env.action_space.n, epsilon)
    for _episode in range(episodes):
        state, flags = env.reset()[0], [False, False]
        while not any(flags):
            action = agent.act(state)
            next_state, reward, *flags, _ = env.step(action)
            target = reward + (0 if flags[0] else gamma * np.max(agent.Q[next_state]))
            agent.Q[state, action] += alpha * (target - agent.Q[state, action])
            state = next_state
    return agent.Q
