def constant_alpha_mc(values, ep, lr, g):
    out = values.copy()
    returns = [0.0] * (len(ep) + 1)
    for t in range(len(ep) - 1, -1, -1):
        returns[t] = ep[t][1] + g * returns[t + 1]
    for t, step in enumerate(ep):
        s = step[0]
        out[s] = out[s] + lr * (returns[t] - values[s])
    return out
