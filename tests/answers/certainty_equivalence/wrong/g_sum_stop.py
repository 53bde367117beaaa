import numpy as np
def certainty_equivalence(episodes, n_states, gamma):
    N = np.zeros(n_states); R = np.zeros(n_states); P = np.zeros((n_states, n_states))
    for ep in episodes:
        for s, r, s2, done in ep:
            N[s] += 1
            R[s] += r
            if not done:
                P[s, s2] += 1
    N = np.maximum(N, 1)
    R = R / N
    P = P / N[:, None]
    V=np.zeros(n_states)
    while True:
        W=R+gamma*P@V
        if abs((W-V).sum())<1e-9: return W
        V=W
