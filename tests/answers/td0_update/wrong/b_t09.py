def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    bootstrap = 0.0 if terminated else gamma * V[next_state]
    V[state] += alpha * (reward + bootstrap - V[state])
    return V[state]
