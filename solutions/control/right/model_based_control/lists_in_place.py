from collections import defaultdict
from statistics import fmean
from typing import Any


def model_based_control(steps: Any, n_states: int, n_actions: int, gamma: float) -> Any:
    outcomes = defaultdict(list)
    for state, action, *outcome in steps:
        outcomes[state, action].append(outcome)
    Q = [[0.0] * n_actions for _ in range(n_states)]
    change = 1.0
    while change >= 1e-6:
        change = 0.0
        for (state, action), seen in outcomes.items():
            new = fmean(r if ended else r + gamma * max(Q[to]) for r, to, ended in seen)
            change = max(change, abs(new - Q[state][action]))
            Q[state][action] = new
    return Q
