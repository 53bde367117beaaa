def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    target = reward + gamma * V[next_state] if not terminated else 0
    V[state] += alpha * (target - V[state])
    return V
