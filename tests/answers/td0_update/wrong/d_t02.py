def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    next_value = 0.0 if terminated else V[next_state]
    error = reward + gamma * V[next_state] - V[state]
    V[state] += alpha * error
    return V
