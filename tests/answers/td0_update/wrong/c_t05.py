def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    next_value = V[next_state] * (1 - int(terminated))
    V[state] += alpha * (reward + gamma * next_value)
    return V
