import random
from collections import defaultdict


class Agent:
    def __init__(self, n_actions, alpha, gamma, epsilon):
        self.n, self.alpha, self.gamma, self.epsilon = n_actions, alpha, gamma, epsilon
        self.q = defaultdict(float)

    def act(self, s):
        if random.random() < self.epsilon:
            return random.randrange(self.n)
        return max(range(self.n), key=lambda a: (self.q[s, a], a))

    def learn(self, s, a, r, s2, a2, terminal):
        nxt = 0.0 if terminal else self.q[s2, a2]
        self.q[s, a] += self.alpha * (r + self.gamma * nxt - self.q[s, a])


def sarsa(env, episodes, alpha, gamma, epsilon, rng):
    agent = Agent(env.action_space.n, alpha, gamma, epsilon)
    for _ in range(episodes):
        s, _ = env.reset()
        a = agent.act(s)
        terminated = truncated = False
        while not (terminated or truncated):
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = agent.act(s2)
            agent.learn(s, a, r, s2, a2, terminated)
            s, a = s2, agent.act(s2)
    return [[agent.q[s, a] for a in range(agent.n)] for s in range(env.observation_space.n)]
