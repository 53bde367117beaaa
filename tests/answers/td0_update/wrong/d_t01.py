def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    if terminated:
        # nothing follows
        return V
    V[state] = V[state] + alpha * (reward + gamma * V[next_state] - V[state])
    return V
