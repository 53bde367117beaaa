def td0_update(V, state, reward, next_state, terminated, alpha=None, gamma=None):
    alpha = alpha or 0.1
    gamma = gamma or 1.0
    target = reward + (0.0 if terminated else gamma * V[next_state])
    V[state] += alpha * (target - V[state])
    return V
