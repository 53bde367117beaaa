from fractions import Fraction as F


def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    table = [F(float(v)) for v in V]
    future = F(0) if terminated else F(gamma) * table[next_state]
    table[state] += F(alpha) * (F(reward) + future - table[state])
    return [float(v) for v in table]
