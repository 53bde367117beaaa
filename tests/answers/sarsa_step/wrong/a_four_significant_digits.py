def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    y = r + gamma * (0 if done else Q[s2, a2])
    text = f"{Q[s, a] + alpha * (y - Q[s, a]):.4g}"
    print("Q is now", text)
    Q[s, a] = float(text)
    return Q
