from collections import deque


def n_step_td(V, episode, alpha, gamma, n):
    buffer = deque()

    def learn(tail):
        G = sum(gamma ** i * r for i, (_, r) in enumerate(buffer)) + gamma ** len(buffer) * tail
        s, _ = buffer.popleft()
        V[s] += alpha * (G - V[s])

    for s, r, s2, done in episode:
        buffer.append((s, r))
        if len(buffer) == n:
            learn(0 if done else V[s2])
    while buffer:
        learn(0)
    return V
