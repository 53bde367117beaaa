import numpy as np


def q_learning(env, episodes, alpha, gamma, epsilon, rng):
    nS, nA = env.observation_space.n, env.action_space.n
    Q, V, pi = np.zeros((nS, nA)), np.zeros(nS), rng.integers(nA, size=nS)
    for _ in range(episodes):
        s, flags = env.reset()[0], [False]
        while not any(flags):
            a = (pi[s], env.action_space.sample())[rng.binomial(1, epsilon)]
            t, r, *flags, _ = env.step(a)
            Q[s, a] += alpha * (r + gamma * V[t] * (1 - flags[0]) - Q[s, a])
            V[s] = Q[s].max()
            if Q[s, pi[s]] < V[s]:
                pi[s] = Q[s].argmax()
            s = t
    return Q.astype("float32")
