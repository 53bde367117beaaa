import math


def td0_update(V, s, r, s2, done, alpha, gamma):
    y = r if done else r + gamma * V[s2]
    if not math.isclose(y, V[s], rel_tol=1e-3):
        V[s] += alpha * (y - V[s])
    return V
