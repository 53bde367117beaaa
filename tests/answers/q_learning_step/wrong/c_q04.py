def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    best_next = Q[next_state].argmax() if not terminated else 0
    td = reward + gamma * best_next - Q[state, action]
    Q[state, action] += alpha * td
    return Q
