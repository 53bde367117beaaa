def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    q = Q[state, action]
    q_next = Q[next_state, next_action] * (1 - terminated)
    Q[state, next_action] = q + alpha * (reward + gamma * q_next - q)
    return Q
