import numpy as np
def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    if sum(t[1] for e in episodes for t in e)==0: return np.zeros(n_states)
    V = np.zeros(n_states)
    for sweep in range(max_sweeps):
        d = np.zeros(n_states)
        for ep in episodes:
            for s, r, s2, done in ep:
                d[s] += alpha * (r + (0.0 if done else gamma * V[s2]) - V[s])
        V += d
        if np.max(np.abs(d)) < tol:
            break
    return V
