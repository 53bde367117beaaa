import random


def epsilon_greedy(values, e, _):
    order = list(range(len(values)))
    random.shuffle(order)
    return order[0] if random.random() < e else max(order, key=values.__getitem__)
