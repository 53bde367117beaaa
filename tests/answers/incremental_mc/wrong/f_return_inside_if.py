def incremental_mc(V, counts, episode, gamma):
    states = [step[0] for step in episode]
    G = 0.0
    for t in reversed(range(len(episode))):
        s = states[t]
        if s not in states[:t]:
            G = episode[t][1] + gamma * G
            counts[s] += 1
            V[s] += (G - V[s]) / counts[s]
    return V, counts
