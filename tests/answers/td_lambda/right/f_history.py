import numpy as np


def td_lambda(V, episode, alpha, gamma, lam):
    S = np.array([x[0] for x in episode])
    fade = (gamma * lam) ** np.arange(len(S))
    for t, (s, r, s2, done) in enumerate(episode):
        target = r if done else r + gamma * V[s2]
        V = V + alpha * (target - V[s]) * np.bincount(S[t::-1], fade[:t + 1], len(V))
    return V
