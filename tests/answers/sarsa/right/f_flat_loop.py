def sarsa(env, n, step, g, e, rng):
    k = env.action_space.n
    Q = [[0.0] * k for _ in range(env.observation_space.n)]
    s, pending, cut = env.reset()[0], None, False
    while n:
        u, v = rng.random(2)
        a = int(v * k) if u < e else Q[s].index(max(Q[s]))
        if pending:
            ps, pa, pr = pending
            Q[ps][pa] += step * (pr + g * Q[s][a] - Q[ps][pa])
        if not cut:
            s2, r, end, cut, _ = env.step(a)
            if not end:
                pending, s = (s, a, r), s2
                continue
            Q[s][a] += step * (r - Q[s][a])
        n -= 1
        s, pending, cut = env.reset()[0], None, False
    return Q
