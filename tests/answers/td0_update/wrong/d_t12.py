def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    td = reward if terminated else reward + V[next_state] - V[state]
    V[state] += alpha * td
    return V
