def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    future = 0 if terminated else Q[next_state, next_action]
    Q[state, action] += gamma * (reward + alpha * future - Q[state, action])
    return Q
