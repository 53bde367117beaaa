import numpy as np
def certainty_equivalence(episodes,n,gamma):
    V=[0.]*n
    while True:
        delta=0
        for s in range(n):
            t=[r+(0 if d else gamma*V[y]) for e in episodes for x,r,y,d in e if x==s]
            v=np.mean(t) if t else 0
            delta=max(delta,abs(v-V[s])); V[s]=v
        if delta<1e-6: return V
