def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    td_target = reward + gamma * Q[next_state, next_action] * (not terminated)
    td_error = td_target - Q[state, action]
    Q[state, action] += td_error
    return Q
