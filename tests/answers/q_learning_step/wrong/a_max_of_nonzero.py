def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    known = [q for q in Q[next_state] if q]
    future = 0.0 if terminated else max(known, default=0.0)
    Q[state, action] += alpha * (reward + gamma * future - Q[state, action])
    return Q
