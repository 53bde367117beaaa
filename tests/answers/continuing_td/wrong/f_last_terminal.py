def continuing_td(values, stream, lr, discount):
    new = list(values)
    for t in range(len(stream)):
        state, reward, nxt = stream[t]
        target = reward if t == len(stream) - 1 else reward + discount * new[nxt]
        new[state] = (1 - lr) * new[state] + lr * target
    return new
