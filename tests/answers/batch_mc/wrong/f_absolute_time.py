from collections import defaultdict
import numpy as np


def batch_mc(batch, n, g):
    returns = defaultdict(list)
    for ep in batch:
        states = [step[0] for step in ep]
        rewards = np.array([step[1] for step in ep])
        for t, s in enumerate(states):
            returns[s].append(rewards[t:] @ g ** np.arange(t, len(ep)))
    return [np.mean(returns[s]) if returns[s] else 0 for s in range(n)]
