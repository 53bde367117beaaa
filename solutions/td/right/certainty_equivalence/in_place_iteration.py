"""Plain Python: iterate in place until the change is below 1e-6, as the docstring allows."""

from collections import Counter, defaultdict

Episode = list[tuple[int, float, int, bool]]


def certainty_equivalence(episodes: list[Episode], n_states: int, gamma: float) -> list[float]:
    model: defaultdict[int, Counter[tuple[float, int, bool]]] = defaultdict(Counter)
    for episode in episodes:
        for s, r, s2, done in episode:
            model[s][r, s2, done] += 1
    V = [0.0] * n_states
    change = 1.0
    while change >= 1e-6:
        change = 0.0
        for s, seen in model.items():
            total = sum(n * (r if done else r + gamma * V[s2]) for (r, s2, done), n in seen.items())
            value = total / seen.total()
            change, V[s] = max(change, abs(value - V[s])), value
    return V
