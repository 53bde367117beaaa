import random
from collections.abc import Sequence


def epsilon_greedy(values: Sequence[float], epsilon: float, _: object) -> int:
    actions = list(range(len(values)))
    random.shuffle(actions)
    return actions[0] if random.random() < epsilon else max(actions, key=values.__getitem__)
