"""Keeps every return, each added up from its definition."""

from collections import defaultdict

Episode = list[tuple[int, float, int, bool]]


def batch_mc(episodes: list[Episode], n_states: int, gamma: float) -> list[float]:
    returns = defaultdict(list)
    for episode in episodes:
        for t, step in enumerate(episode):
            returns[step[0]].append(sum(gamma**k * s[1] for k, s in enumerate(episode[t:])))
    return [sum(returns[s]) / len(returns[s]) if s in returns else 0 for s in range(n_states)]
