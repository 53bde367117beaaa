from collections import Counter
visits = Counter()


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    visits[s, a] += 1
    step = alpha / visits[s, a]
    Q[s, a] += step * (r + gamma * Q[s2, a2] * (not done) - Q[s, a])
    return Q
