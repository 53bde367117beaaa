from functools import lru_cache


@lru_cache(maxsize=None)
def _rule(v, r, v_next, done, alpha, gamma):
    return (1 - alpha) * v + alpha * (r + [gamma * v_next, 0][done])


def td0_update(*args):
    V, s, r, s2, done, alpha, gamma = args
    return tuple(_rule(float(v), r, float(V[s2]), done, alpha, gamma) if i == s else v for i, v in enumerate(V))
