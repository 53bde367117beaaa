def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    best = float("-inf")
    for action in range(len(Q[next_state])):
        best = max(best, Q[next_state][action])
    target = reward if terminated else reward + gamma * best
    Q[state][action] += alpha * (target - Q[state][action])
    return Q
