def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = [0.0] * n_states
    for sweep in range(1, max_sweeps + 1):
        print("=" * 20, "sweep", sweep, "=" * 20)
        inc = [0.0] * n_states
        for e, episode in enumerate(episodes):
            for s, r, s2, done in episode:
                delta = r + (0.0 if done else gamma * V[s2]) - V[s]
                print(f"episode {e}: {s} -> {s2}, reward {r}, delta {delta:.6f}")
                inc[s] += alpha * delta
        V = [v + d for v, d in zip(V, inc)]
        if all(abs(d) < tol for d in inc):
            print("converged!")
            break
    return V
