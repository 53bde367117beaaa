def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    max_q = 0.0
    if not terminated:
        for a in range(Q.shape[1]):
            if Q[next_state, a] > max_q:
                max_q = Q[next_state, a]
    Q[state, action] += alpha * (reward + gamma * max_q - Q[state, action])
    return Q
