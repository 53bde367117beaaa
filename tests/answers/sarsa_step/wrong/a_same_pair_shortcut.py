def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    q = Q[state, action]
    if (state, action) == (next_state, next_action):
        delta = reward - (1 - gamma) * q
    elif terminated:
        delta = reward - q
    else:
        delta = reward + gamma * Q[next_state, next_action] - q
    Q[state, action] = q + alpha * delta
    return Q
