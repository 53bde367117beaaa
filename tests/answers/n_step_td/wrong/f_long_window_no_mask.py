def n_step_td(values, ep, lr, g, n):
    out = values.copy()
    for t, (state, *_) in enumerate(ep):
        window = ep[t:t + n + 1]
        G = out[window[-1][2]]
        for step in reversed(window):
            G = step[1] + g * G
        out[state] += lr * (G - out[state])
    return out
