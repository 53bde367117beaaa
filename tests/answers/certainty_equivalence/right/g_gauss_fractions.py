import numpy as np
from fractions import Fraction as F
def certainty_equivalence(episodes, n_states, gamma):
    N = np.zeros(n_states); R = np.zeros(n_states); P = np.zeros((n_states, n_states))
    for ep in episodes:
        for s, r, s2, done in ep:
            N[s] += 1
            R[s] += r
            if not done:
                P[s, s2] += 1
    N = np.maximum(N, 1)
    R = R / N
    P = P / N[:, None]
    n=n_states
    A=[[F(int(i==j))-F(gamma)*F(P[i,j]) for j in range(n)]+[F(R[i])] for i in range(n)]
    for i in range(n):
        A[i]=[x/A[i][i] for x in A[i]]
        for k in range(n):
            if k!=i and A[k][i]: A[k]=[x-A[k][i]*y for x,y in zip(A[k],A[i])]
    return [r[-1] for r in A]
