def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    # terminal states have value zero
    if terminated:
        V[state] = 0.0
    else:
        V[state] = V[state] + alpha * (reward + gamma * V[next_state] - V[state])
    return V
