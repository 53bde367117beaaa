def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    old = Q[state, action]
    nxt = Q[next_state, next_action] if not terminated else 0
    Q[state, action] = (1 - alpha) * old + alpha * (reward + gamma * nxt - old)
    return Q
