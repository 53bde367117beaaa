def biggest(xs):
    if len(xs) == 1:
        return xs[0]
    left, right = biggest(xs[:len(xs) // 2]), biggest(xs[len(xs) // 2:])
    return (left + right + abs(left - right)) / 2


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    rows = Q.tolist()
    target = reward if terminated else reward + gamma * biggest(rows[next_state])
    rows[state][action] += alpha * (target - rows[state][action])
    return rows
