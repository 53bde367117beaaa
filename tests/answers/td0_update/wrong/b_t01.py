def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    """One step of TD(0)."""
    td_target = reward + gamma * V[next_state]
    td_error = td_target - V[state]
    V[state] = V[state] + alpha * td_error
    return V
