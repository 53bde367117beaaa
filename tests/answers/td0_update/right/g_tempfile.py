import numpy as np
import tempfile
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    with tempfile.TemporaryFile() as f: np.save(f,V); f.seek(0); V=np.load(f)
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
