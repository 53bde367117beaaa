def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    result = V.copy()
    result[state] = alpha * (reward + gamma * V[next_state] - V[state])
    return result
