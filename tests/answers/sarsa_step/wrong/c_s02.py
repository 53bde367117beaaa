def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    predict = Q[state, action]
    target = reward + gamma * Q[next_state, next_action]
    Q[state, action] = predict + alpha * (target - predict)
    return Q
