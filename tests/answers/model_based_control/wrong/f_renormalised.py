import numpy as np


def model_based_control(experience, n_states, n_actions, gamma):
    N = np.zeros((n_states, n_actions))
    R = np.zeros((n_states, n_actions))
    P = np.zeros((n_states, n_actions, n_states))
    for s, a, r, s2, done in experience:
        N[s, a] += 1
        R[s, a] += r
        if not done:
            P[s, a, s2] += 1
    R /= np.maximum(N, 1)
    P /= np.maximum(P.sum(axis=2, keepdims=True), 1)
    Q = np.zeros_like(R)
    for _ in range(5000):
        new = R + gamma * P @ Q.max(axis=1)
        if np.abs(new - Q).max() < 1e-8:
            return new
        Q = new
    return Q
