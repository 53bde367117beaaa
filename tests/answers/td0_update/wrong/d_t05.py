def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    delta = reward + gamma * V[next_state] * (not terminated) - V[state]
    return V + alpha * delta
