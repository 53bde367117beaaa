def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    if not terminated:
        v_next = V[next_state]
    V[state] += alpha * (reward + gamma * v_next - V[state])
    return V
