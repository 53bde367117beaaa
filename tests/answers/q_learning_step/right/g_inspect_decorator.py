import numpy as np
import inspect,functools,typing
def checked(f):
    src=inspect.getsource(f); typing.get_type_hints(f)
    @functools.wraps(f)
    def w(*a): return f(*a)
    return w
@checked
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else np.max(Q[next_state])
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
