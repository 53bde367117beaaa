def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    if terminated:
        delta = reward - V[state]
    else:
        delta = reward + V[next_state] - V[state]
    V[state] += alpha * delta
    return V
