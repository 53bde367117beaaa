def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    q_next = 0 if terminated else Q[next_state, action]
    Q[state, action] += alpha * (reward + gamma * q_next - Q[state, action])
    return Q
