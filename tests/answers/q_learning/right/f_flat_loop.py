import numpy as np


def q_learning(env, n, step, g, e, rng):
    k = env.action_space.n
    w = [0.0] * (k * env.observation_space.n)
    row = lambda s: w[s * k:(s + 1) * k]
    s = env.reset()[0]
    while n:
        u, v = rng.random(2)
        a = int(v * k) if u < e else row(s).index(max(row(s)))
        t, r, end, cut, _ = env.step(a)
        w[s * k + a] += step * (r + (0 if end else g * max(row(t))) - w[s * k + a])
        s = t
        if end or cut:
            n, s = n - 1, env.reset()[0]
    return np.reshape(w, (-1, k))
