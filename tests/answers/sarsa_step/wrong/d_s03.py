def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * Q[next_state, next_action]
    Q[state, action] += alpha * (target - Q[next_state, next_action])
    return Q
