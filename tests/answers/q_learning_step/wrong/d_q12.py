def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    new = Q[state, action] + alpha * (reward + gamma * terminated * max(Q[next_state]) - Q[state, action])
    Q[state, action] = round(new, 2)
    return Q
