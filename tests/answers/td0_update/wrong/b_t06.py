def td0_update(values, s, r, s_prime, terminal, lr, discount):
    target = r
    if not terminal:
        target += discount * values[s_prime]
    values[s] = lr * (target - values[s])
    return values
