from decimal import Decimal, localcontext


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    with localcontext() as ctx:
        ctx.prec = 50
        old = Decimal(float(Q[s, a]))
        target = Decimal(r)
        if not done:
            target += Decimal(gamma) * Decimal(float(Q[s2, a2]))
        Q[s, a] = float(old + Decimal(alpha) * (target - old))
    return Q
