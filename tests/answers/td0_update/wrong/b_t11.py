def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    mask = ~terminated
    V[state] += alpha * (reward + gamma * mask * V[next_state] - V[state])
    return V
