def incremental_mc(V, counts, episode, gamma):
    states = [step[0] for step in episode]
    G = 0.0
    for t in reversed(range(len(episode))):
        s = states[t]
        G = episode[t][1] + gamma * G
        if s not in states[:t]:
            V[s] += (G - V[s]) / max(counts[s], 1)
            counts[s] += 1
    return V, counts
