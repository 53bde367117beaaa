import numpy as np
import copy
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for sweep in range(max_sweeps):
        d = np.zeros(n_states)
        for ep in episodes:
            for s, r, s2, done in ep:
                d += td0_update(copy.deepcopy(V),s,r,s2,done,alpha,gamma) - V
        V += d
        if np.max(np.abs(d)) < tol:
            break
    return V
