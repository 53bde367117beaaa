def td0_update(V, state, reward, next_state, terminated, gamma, alpha):
    G = reward + (0.0 if terminated else gamma * V[next_state])
    V[state] += alpha * (G - V[state])
    return V
