def certainty_equivalence(episodes, n_states, gamma):
    nxt, reward = {}, [0.0] * n_states
    for episode in episodes:
        for s, r, t, done in episode:
            nxt[s] = None if done else t
            reward[s] += r
    V = [0.0] * n_states
    for _ in range(1000):
        for s, t in nxt.items():
            V[s] = reward[s] + (0 if t is None else gamma * V[t])
    return V
