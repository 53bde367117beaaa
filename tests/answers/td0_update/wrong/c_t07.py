def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * V[next_state]
    V[state] += V[state] + alpha * (target - V[state])
    return V
