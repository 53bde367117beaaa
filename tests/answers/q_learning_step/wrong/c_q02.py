def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    future = 0.0 if terminated else Q[next_state][action]
    Q[state][action] += alpha * (reward + gamma * future - Q[state][action])
    return Q
