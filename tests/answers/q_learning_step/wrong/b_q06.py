def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward
    if not terminated:
        target += gamma * max(Q[next_state])
        Q[state][action] += alpha * (target - Q[state][action])
    return Q
