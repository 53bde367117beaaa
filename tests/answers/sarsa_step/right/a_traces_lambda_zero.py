import numpy as np


def sarsa_step(Q, S, A, R, S_, A_, T, α, γ, λ=0.0):
    z = np.zeros_like(Q)
    z *= γ * λ
    z[S, A] += 1
    δ = R + γ * Q[S_, A_] * (1 - T) - Q[S, A]
    Q += α * δ * z
    return Q
