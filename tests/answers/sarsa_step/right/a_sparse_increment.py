from scipy.sparse import coo_matrix


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    err = r + (0 if done else gamma * Q[s2, a2]) - Q[s, a]
    return Q + coo_matrix(([alpha * err], ([s], [a])), shape=Q.shape)
