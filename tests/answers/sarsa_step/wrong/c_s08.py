import copy


def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    new_Q = copy.deepcopy(Q)
    g = 0 if terminated else gamma
    new_Q[state, action] += alpha * (reward + g * Q[next_state, next_action] - Q[state, action])
    return Q
