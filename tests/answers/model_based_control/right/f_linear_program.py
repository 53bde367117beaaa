import numpy as np


from scipy.optimize import linprog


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
    lhs = (gamma * P - np.eye(n_states)[:, None, :]).reshape(-1, n_states)
    V = linprog(np.ones(n_states), A_ub=lhs, b_ub=-R.ravel(), bounds=(None, None)).x
    return R + gamma * P @ V
