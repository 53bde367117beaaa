def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    loss_grad = (r if done else r + gamma * Q[s2].max()) - Q[s, a]
    Q[s, a] -= alpha * loss_grad
    return Q
