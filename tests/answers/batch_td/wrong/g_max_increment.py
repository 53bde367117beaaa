import numpy as np
def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for sweep in range(max_sweeps):
        d = np.zeros(n_states)
        big=0
        for ep in episodes:
            for s, r, s2, done in ep:
                x = alpha * (r + (0.0 if done else gamma * V[s2]) - V[s]); d[s]+=x; big=max(big,abs(x))
        V += d
        if big < tol:
            break
    return V
