GAMMA = 0.9


def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    future = 0 if terminated else GAMMA * Q[next_state, next_action]
    Q[state, action] += alpha * (reward + future - Q[state, action])
    return Q
