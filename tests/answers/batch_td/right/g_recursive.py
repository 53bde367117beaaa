import sys, numpy as np
sys.setrecursionlimit(100000)
def batch_td(episodes,n,alpha,gamma,tol,k,V=None):
    V=np.zeros(n) if V is None else V
    if k==0: return V
    d=np.zeros(n)
    for ep in episodes:
        for s,r,t,done in ep: d[s]+=alpha*(r+(0 if done else gamma*V[t])-V[s])
    return V if abs(d).max()<tol else batch_td(episodes,n,alpha,gamma,tol,k-1,V+d)
