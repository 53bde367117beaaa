def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    if terminated == True:
        Q[next_state][next_action] = 0
    delta = reward + gamma * Q[next_state][next_action] - Q[state][action]
    Q[state][action] += alpha * delta
    return Q
