import numpy as np


def rollout(env, policy):
    x, over = env.reset()[0], False
    while not over:
        u = policy(x)
        y, r, dead, timeout, _ = env.step(u)
        yield x, u, -r, None if dead else y
        x, over = y, dead or timeout


def q_learning(mdp, N, eta, beta, eps, gen):
    m = mdp.action_space.n
    J = np.zeros((mdp.observation_space.n, m))
    for _ in range(N):
        for x, u, c, y in rollout(mdp, lambda x: gen.choice(m) if gen.uniform() > 1 - eps else J[x].argmin()):
            J[x, u] = (1 - eta) * J[x, u] + eta * (c if y is None else c + beta * J[y].min())
    return tuple(map(tuple, -J))
