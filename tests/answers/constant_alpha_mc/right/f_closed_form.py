def constant_alpha_mc(values, ep, lr, g):
    out = values.copy()
    returns = [0.0] * (len(ep) + 1)
    for t in range(len(ep) - 1, -1, -1):
        returns[t] = ep[t][1] + g * returns[t + 1]
    for s in {x[0] for x in ep}:
        mine = [G for G, x in zip(returns, ep) if x[0] == s][::-1]
        out[s] = (1 - lr) ** len(mine) * values[s] + sum(lr * (1 - lr) ** k * G for k, G in enumerate(mine))
    return out.tolist()
