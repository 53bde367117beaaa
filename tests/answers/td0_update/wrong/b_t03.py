def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    if terminated:
        V[state] = reward
    else:
        V[state] += alpha * (reward + gamma * V[next_state] - V[state])
    return V
