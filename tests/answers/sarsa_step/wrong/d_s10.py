def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    sample = reward + gamma * Q[next_state][next_action]
    Q[state][action] = alpha * Q[state][action] + (1 - alpha) * sample
    return Q
