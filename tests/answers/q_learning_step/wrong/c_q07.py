def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    y = (1 - terminated) * (reward + gamma * Q[next_state].max())
    Q[state, action] += alpha * (y - Q[state, action])
    return Q
