class Agent:
    def __init__(self, Q, alpha, gamma):
        self.Q, self.alpha, self.gamma = Q, alpha, gamma

    def learn(self, s, a, r, s2, a2):
        self.Q[s, a] += self.alpha * (r + self.gamma * self.Q[s2, a2] - self.Q[s, a])


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    agent = Agent(Q, alpha, gamma)
    agent.learn(s, a, r, s2, a2)
    return agent.Q
