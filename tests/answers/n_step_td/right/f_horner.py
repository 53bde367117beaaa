def n_step_td(values, ep, lr, g, n):
    out = values.tolist()
    for t, (state, *_) in enumerate(ep):
        window = ep[t:t + n]
        G = 0.0 if window[-1][3] else out[window[-1][2]]
        for step in reversed(window):
            G = step[1] + g * G
        out[state] += lr * (G - out[state])
    return out
