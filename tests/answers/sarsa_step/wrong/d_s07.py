def sarsa_step(table, s, a, r, sp, ap, over, alpha, gamma):
    now, later = table[s], table[sp]
    y = r if over else r + gamma * later[a]
    now[a] = (1 - alpha) * now[a] + alpha * y
    return table
