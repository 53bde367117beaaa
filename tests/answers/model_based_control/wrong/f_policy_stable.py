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
    Q = np.zeros_like(R)
    while True:
        new = R + gamma * P @ Q.max(axis=1)
        if (new.argmax(1) == Q.argmax(1)).all() and np.abs(new - Q).max() < 0.01:
            return new
        Q = new
