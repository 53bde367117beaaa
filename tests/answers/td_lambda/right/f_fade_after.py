from collections import defaultdict


def td_lambda(values, ep, lr, g, l):
    out, trace = list(values), defaultdict(float)
    for state, reward, nxt, end in ep:
        error = reward + g * out[nxt] * (1 - end) - out[state]
        trace[state] += 1
        for x in trace:
            out[x] += lr * error * trace[x]
            trace[x] *= g * l
    return out
