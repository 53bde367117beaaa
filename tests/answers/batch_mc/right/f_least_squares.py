import numpy as np


from scipy.signal import lfilter


def batch_mc(episodes, n_states, gamma):
    G = np.concatenate([lfilter([1], [1, -gamma], [x[1] for x in e][::-1])[::-1] for e in episodes])
    X = np.eye(n_states)[[x[0] for e in episodes for x in e]]
    return np.linalg.lstsq(X, G, rcond=None)[0]
