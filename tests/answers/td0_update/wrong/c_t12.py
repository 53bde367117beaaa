def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    target = reward + (0 if terminated else gamma * V[next_state])
    error = target - V[state]
    V[state] = alpha * V[state] + (1 - alpha) * target
    return V, error
