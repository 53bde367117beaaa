import numpy as np


def sarsa(env, num_episodes, lr, discount, eps, rng):
    table = np.zeros([env.observation_space.n, env.action_space.n])

    def act(state):
        if np.random.rand() < eps:
            return env.action_space.sample()
        return np.argmax(table[state])

    for i in range(num_episodes):
        state = env.reset()[0]
        action = act(state)
        done = False
        while not done:
            new_state, reward, term, trunc, info = env.step(action)
            done = term or trunc
            new_action = act(new_state)
            future = table[new_state][new_action] * (not done)
            table[state][action] = (1 - lr) * table[state][action] + lr * (reward + discount * future)
            state, action = new_state, new_action
    return table
