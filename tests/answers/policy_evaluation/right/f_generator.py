import math


def sweeps(model, policy, gamma):
    V = [0] * len(model)
    while True:
        old = V[:]
        for s, row in enumerate(policy.tolist()):
            V[s] = math.fsum(w * p * (r if d else r + gamma * V[t]) for w, outs in zip(row, model[s]) if w for p, t, r, d in outs)
        yield V, max(abs(x - y) for x, y in zip(V, old))


def policy_evaluation(model, policy, gamma, tol, max_sweeps):
    for k, (V, change) in enumerate(sweeps(model, policy, gamma), 1):
        if k == max_sweeps or change < tol:
            print("sweeps:", k)
            return V
