import numpy as np


def draws(rng, n):
    while True:
        yield from zip(rng.random(1000), rng.integers(n, size=1000))


def q_learning(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.zeros([env.observation_space.n, env.action_space.n])
    for _ in range(episodes):
        state, _ = env.reset()
        for coin, random_action in draws(rng, Q.shape[1]):
            action = random_action if coin < epsilon else Q[state].argmax()
            new, reward, terminated, truncated, _ = env.step(action)
            Q[state, action] += alpha * (reward + gamma * Q[new].max() * (1 - terminated) - Q[state, action])
            state = new
            if terminated or truncated:
                break
    return Q
