def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    target = reward
    if not terminated:
        target += gamma * Q[next_action, next_state]
    Q[action, state] += alpha * (target - Q[action, state])
    return Q
