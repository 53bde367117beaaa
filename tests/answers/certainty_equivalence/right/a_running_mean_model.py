import numpy as np


class Model:
    def __init__(self, n):
        self.n, self.r, self.P = np.zeros(n), np.zeros(n), np.zeros((n, n + 1))

    def see(self, s, r, t, done):
        self.n[s] += 1
        e = np.zeros(self.P.shape[1])
        e[-1 if done else t] = 1
        self.r[s] += (r - self.r[s]) / self.n[s]
        self.P[s] += (e - self.P[s]) / self.n[s]


def certainty_equivalence(episodes, n_states, gamma):
    m = Model(n_states)
    while episodes:
        for step in episodes.pop():
            m.see(*step)
    term, V = m.r.copy(), np.zeros(n_states)
    while np.abs(term).max() > 1e-9:
        V += term
        term = gamma * m.P[:, :-1] @ term
    return V.tolist()
