def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    if terminated:
        return V
    G = gamma * (reward + V[next_state])
    V[state] += alpha * (G - V[state])
    return V
