from fractions import Fraction


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    out = Q.astype(object)
    best = max(map(Fraction, Q[s2].tolist()))
    old = Fraction(out[s, a])
    out[s, a] = old + Fraction(alpha) * (Fraction(r) + (0 if done else Fraction(gamma) * best) - old)
    return out.astype(float)
