from fractions import Fraction as F
def batch_td(episodes,n,alpha,gamma,tol,max_sweeps):
    V=[F(0)]*n; a=F(alpha); g=F(gamma)
    for _ in range(max_sweeps):
        d=[F(0)]*n
        for ep in episodes:
            for s,r,t,done in ep: d[s]+=a*(F(r)+(0 if done else g*V[t])-V[s])
        V=[F(float(v+x)) for v,x in zip(V,d)]
        if max(map(abs,d))<tol: break
    return V
