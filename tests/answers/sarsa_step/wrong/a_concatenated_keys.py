def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    n, m = Q.shape
    table = {f"{i}{j}": Q[i, j] for i in range(n) for j in range(m)}
    y = r if done else r + gamma * table[f"{s2}{a2}"]
    table[f"{s}{a}"] += alpha * (y - table[f"{s}{a}"])
    return [[table[f"{i}{j}"] for j in range(m)] for i in range(n)]
