import random


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    best = random.choice([b for b in range(len(Q[s2])) if Q[s2][b] == max(Q[s2])])
    Q[s][a] += alpha * (r + (not done) * gamma * Q[s2][best] - Q[s][a])
    return Q
