def n_step_td(V, episode, alpha, gamma, n):
    T = len(episode)
    for t in range(T):
        end = min(t + n, T)
        G = sum(gamma ** (k - t) * episode[k][1] for k in range(t, end))
        if t + n <= T:
            G += gamma ** n * V[episode[end - 1][2]]
        s = episode[t][0]
        V[s] += alpha * (G - V[s])
    return V
