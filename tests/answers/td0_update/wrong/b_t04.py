def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    v_next = 0 if terminated else V[next_state]
    new_V = V.copy()
    new_V[state] += alpha * (reward + gamma * (v_next - V[state]))
    return new_V
