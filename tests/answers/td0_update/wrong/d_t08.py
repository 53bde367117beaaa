def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    current = V[state]
    upcoming = 0 if terminated else V[state]
    V[state] = current + alpha * (reward + gamma * upcoming - current)
    return V
