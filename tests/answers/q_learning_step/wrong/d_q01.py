def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    Q = Q.copy()
    V = Q.max(axis=1)
    Q[state, action] += alpha * (reward + gamma * V[next_state] - Q[state, action])
    return Q
