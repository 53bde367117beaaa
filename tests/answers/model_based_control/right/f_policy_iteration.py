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
    P /= np.maximum(N, 1)[:, :, None]
    rows, pi = np.arange(n_states), np.zeros(n_states, int)
    while True:
        V = np.linalg.solve(np.eye(n_states) - gamma * P[rows, pi], R[rows, pi])
        Q = R + gamma * P @ V
        better = Q.max(1) > Q[rows, pi] + 1e-11 * max(1, abs(Q).max())
        if not better.any():
            return Q
        pi[better] = Q.argmax(1)[better]
