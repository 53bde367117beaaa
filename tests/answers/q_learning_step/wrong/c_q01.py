def q_learning_step(q_table, s, a, r, s_new, done, lr, df):
    q_table[s, a] = (1 - lr) * q_table[s, a] + lr * (r + df * max(q_table[s_new]))
    return q_table
