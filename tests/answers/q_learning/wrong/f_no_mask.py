import numpy as np


def q_learning(env, num_episodes, lr, discount, eps, rng):
    table = np.zeros([env.observation_space.n, env.action_space.n])

    def act(state):
        if np.random.rand() < eps:
            return env.action_space.sample()
        return np.argmax(table[state])

    for i in range(num_episodes):
        state = env.reset()[0]
        done = False
        while not done:
            action = act(state)
            new_state, reward, term, trunc, info = env.step(action)
            done = term or trunc
            future = np.max(table[new_state])
            table[state][action] = (1 - lr) * table[state][action] + lr * (reward + discount * future)
            state = new_state
    return table
