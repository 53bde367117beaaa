import warnings


class TD:
    def __init__(self):
        self.history = []

    def __call__(self, V, s, r, s2, done, alpha, gamma):
        if s == s2:
            warnings.warn("agent did not move")
        delta = r - V[s] if done is True else r + gamma * V[s2] - V[s]
        self.history.append(delta)
        V[s] += alpha * delta
        print("update", len(self.history), "delta", delta)
        return V


td0_update = TD()
