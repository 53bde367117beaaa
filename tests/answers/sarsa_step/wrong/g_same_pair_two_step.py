import numpy as np
def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    Q[state,action]*=1-alpha
    Q[state,action]+=alpha*(reward+(0 if terminated else gamma*Q[next_state,next_action]))
    return Q
