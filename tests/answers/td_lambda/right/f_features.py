import numpy as np


class Learner:
    def __init__(self, w):
        self.w, self.e = w.copy(), 0

    def see(self, x, r, y, a, g, l):
        self.e = g * l * self.e + a * x
        self.w += (r + self.w @ (g * y - x)) * self.e


def td_lambda(V, episode, *settings):
    agent, I = Learner(V), np.identity(len(V))
    for s, r, t, end in episode:
        agent.see(I[s], r, I[t] * (not end), *settings)
    return agent.w.astype(np.float32)
