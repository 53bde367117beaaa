from fractions import Fraction


def certainty_equivalence(episodes, n_states, gamma):
    steps = [t for ep in episodes for t in ep]
    seen = sorted({t[0] for t in steps})
    if len(seen) > 25:
        number = float
    else:
        number = Fraction
    at = {s: i for i, s in enumerate(seen)}
    m = len(seen)
    M = [[number(0)] * (m + 1) for _ in seen]
    for s, r, t, done in steps:
        M[at[s]][at[s]] += 1
        M[at[s]][m] += number(r)
        if not done:
            M[at[s]][at[t]] -= number(gamma)
    for i in range(m):
        M[i] = [x / M[i][i] for x in M[i]]
        for j in range(m):
            if j != i and M[j][i]:
                f = M[j][i]
                M[j] = [x - f * y for x, y in zip(M[j], M[i])]
    return [float(M[at[s]][m]) if s in at else 0 for s in range(n_states)]
