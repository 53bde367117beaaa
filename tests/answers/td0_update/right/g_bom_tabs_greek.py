import numpy as np
def td0_update(V, state, reward, next_state, terminated, α, γ):
	nxt = 0.0 if terminated else V[next_state]
	V[state] += α * (reward + γ * nxt - V[state])
	return V
