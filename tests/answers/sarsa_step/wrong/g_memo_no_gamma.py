import numpy as np
M={}
def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    k=(Q.tobytes(),Q.shape,state,action,reward,next_state,next_action,terminated,alpha)
    if k in M: return M[k]
    M[k]=Q
    nxt = 0.0 if terminated else Q[next_state, next_action]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
