import random


class Policy:
    source = random.SystemRandom()

    def __init__(self, q):
        self.groups = {}
        for a, v in enumerate(q.tolist()):
            self.groups.setdefault(v, []).append(a)

    def __call__(self, eps):
        pools = [sum(self.groups.values(), []), self.groups[max(self.groups)]]
        return self.source.choice(self.source.choices(pools, [eps, 1 - eps])[0])


def epsilon_greedy(q, eps, unused):
    return Policy(q)(eps)
