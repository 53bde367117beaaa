import numpy as np
def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    last=np.inf
    for sweep in range(max_sweeps):
        d = np.zeros(n_states)
        for ep in episodes:
            for s, r, s2, done in ep:
                d[s] += alpha * (r + (0.0 if done else gamma * V[s2]) - V[s])
        if np.abs(d).max()>last*1.0001: break
        last=np.abs(d).max()
        V += d
        if np.max(np.abs(d)) < tol:
            break
    return V
