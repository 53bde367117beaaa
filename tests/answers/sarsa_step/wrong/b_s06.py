def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    current = Q[state, action]
    following = 0.0 if terminated else Q[next_state, next_action]
    current += alpha * (reward + gamma * following - current)
    return Q
