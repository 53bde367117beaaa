def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    target = reward
    if next_action and not terminated:
        target += gamma * Q[next_state, next_action]
    Q[state, action] += alpha * (target - Q[state, action])
    return Q
