def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    keep = 1 - alpha
    odds = alpha / keep
    target = reward if terminated else reward + gamma * V[next_state]
    V[state] = keep * (V[state] + odds * target)
    return V
