"""The error model that `sarsa` and `q_learning` share: a learning loop with replaceable parts."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.rl.env import Env, Step
from autograder.rl.wrong_rules import Seen, best_value, taken_value

from ...common.result_slips import finished
from ...common.update_rule import backup_rule
from .acting import POLICY_PARTS, draw


class _Agent:
    def __init__(
        self, shape: tuple[int, int], alpha: float, gamma: float, parts: dict[str, Any]
    ) -> None:
        self.Q: list[list[float]] = parts.get("start", zeros)(*shape)
        self._alpha, self._gamma, self._parts = alpha, gamma, parts
        self._backup = backup_rule(parts, alpha, gamma)
        self._visits: Counter[tuple[int, int]] = Counter()
        self._highest = [0.0] * shape[0]

    def learn(self, step: Step, seen: Seen, terminal: bool, episode: int) -> None:
        Q, parts, backup = self.Q, self._parts, self._backup
        state, action, reward, next_state, terminated, truncated = step
        if "skips" in parts and parts["skips"](step):
            return
        if "schedule" in parts:
            self._visits[state, action] += 1
            alpha = parts["schedule"](self._alpha, episode, self._visits[state, action])
            backup = backup_rule(parts, alpha, self._gamma)
        if terminal and "wipes" in parts:
            Q[next_state] = [0.0] * len(Q[0])
        old = Q[state][action]
        if "shrinks_first" in parts:
            Q[state][action] *= 1 - self._alpha
        next_value = parts["next_value"]
        if truncated and not terminated:
            next_value = parts.get("after_truncation", next_value)
        following = self._highest[next_state] if "cached" in parts else next_value(Q, seen)
        new = backup(old, reward, following, terminal)
        # Some slips diverge, and Python's floats raise where NumPy's do not.
        new = min(max(new, -1e100), 1e100)
        Q[state][action] = float(parts["store"](new)) if "store" in parts else new
        self._highest[state] = max(self._highest[state], new)


def zeros(n_states: int, n_actions: int) -> list[list[float]]:
    return [[0.0] * n_actions for _ in range(n_states)]


def _chooser(rng: Generator, parts: dict[str, Any]) -> Callable[[list[float], float], int]:
    has_own_policy = any(part in parts for part in POLICY_PARTS)

    def choose(row: list[float], epsilon: float) -> int:
        if len(row) == 1:
            return 0
        if has_own_policy:
            return draw(row, epsilon, rng, parts)
        return int(rng.random() * len(row)) if rng.random() < epsilon else row.index(max(row))

    return choose


def _loop(
    env: Env,
    episodes: int,
    alpha: float,
    gamma: float,
    epsilon: float,
    rng: Generator,
    **parts: Any,
) -> Any:
    shape = env.observation_space.n, env.action_space.n
    agent, choose = _Agent(shape, alpha, gamma, parts), _chooser(rng, parts)
    flags = parts.get("flags", lambda step, last_state: (step[4], step[4] or step[5]))
    state = action = 0
    for episode in range(parts["count"](episodes) if "count" in parts else episodes):
        if "forgets" in parts:
            agent.Q = zeros(*shape)
        if "reseeds" in parts:
            choose = _chooser(np.random.default_rng(parts["reseeds"]), parts)
        if episode == 0 or "resets_once" not in parts:
            start, _ = env.reset()
            state = parts["first_state"](state, start, episode) if "first_state" in parts else start
        rate = epsilon * parts.get("decay", 1) ** episode
        if "one_coin" in parts:
            rate = float(rng.random() < rate)
        guide = [row.copy() for row in agent.Q] if "frozen" in parts else agent.Q
        if episode == 0 or "carries_action" not in parts:
            action = choose(guide[state], 0.0 if "greedy_start" in parts else rate)
        for _ in range(parts.get("cap", 10**9)):
            next_state, reward, terminated, truncated, _ = env.step(action)
            step = (state, action, reward, next_state, terminated, truncated)
            next_action = choose(guide[state if "old_state" in parts else next_state], rate)
            terminal, ended = flags(step, shape[0] - 1)
            agent.learn(step, Seen(state, action, next_state, next_action, rate), terminal, episode)
            state = state if "stays" in parts else next_state
            if "redraws" in parts:
                action = choose(guide[state], rate)
            elif "keeps_action" not in parts:
                action = next_action
            if ended:
                break
    return finished(np.array(agent.Q), parts)


sarsa_model = partial(_loop, next_value=taken_value)
q_learning_model = partial(_loop, next_value=best_value)
