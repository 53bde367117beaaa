import random


def epsilon_greedy(q, eps, rng):
    n = len(q)
    if random.uniform(0, 1) < eps:
        return random.randint(0, n - 1)
    top, ties = 0, [0]
    for i in range(n):
        if q[i] > top:
            top, ties = q[i], [i]
        elif q[i] == top and i > 0:
            ties.append(i)
    return random.choice(ties)
