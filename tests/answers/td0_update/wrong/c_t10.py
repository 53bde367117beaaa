def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    V[state] *= (1 - alpha)
    V[state] += alpha * reward
    if not terminated:
        V[state] += alpha * gamma * V[next_state]
    return V
