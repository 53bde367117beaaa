import numpy as np
def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    assert type(episodes) is list and episodes and tol>0 and max_sweeps>=1 and type(max_sweeps) is int and 0<alpha<=1 and type(tol) is float
    for e in episodes:
        assert type(e) is list and e[-1][3] is True and not any(t[3] for t in e[:-1])
        assert all(a[2]==b[0] for a,b in zip(e,e[1:]))
        assert all(type(t) is tuple and type(t[1]) is float and type(t[0]) is int and 0<=t[2]<n_states for t in e)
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
