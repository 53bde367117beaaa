def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    if terminated:
        Q[state][action] += alpha * reward
        return Q
    Q[state][action] += alpha * (reward + gamma * Q[next_state][next_action] - Q[state][action])
    return Q
