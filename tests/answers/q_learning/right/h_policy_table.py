import numpy as np


def q_learning(env, episodes, alpha, gamma, epsilon, rng):
    nS, nA = env.observation_space.n, env.action_space.n
    Q = np.zeros((nS, nA))
    pi = np.full((nS, nA), 1 / nA)
    for _ in range(episodes):
        s, _ = env.reset()
        done = False
        while not done:
            a = rng.choice(nA, p=pi[s])
            s2, r, term, trunc, _ = env.step(a)
            Q[s, a] += alpha * (r + (0 if term else gamma * max(Q[s2])) - Q[s, a])
            pi[s] = epsilon / nA
            pi[s, Q[s].argmax()] += 1 - epsilon
            s, done = s2, term or trunc
    return Q
