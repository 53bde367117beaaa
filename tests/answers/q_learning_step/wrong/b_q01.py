def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    best = 0 if terminated else Q[state].max()
    Q[state, action] += alpha * (reward + gamma * best - Q[state, action])
    return Q
