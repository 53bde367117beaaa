def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    old, kept = V[state], V[next_state]
    if terminated:
        V[next_state] = 0.0
    target = reward + gamma * V[next_state]
    V[next_state] = kept
    V[state] = old + alpha * (target - old)
    for i, v in enumerate(V):
        print(f"V({i}) ← {v:.3f}")
    return V
