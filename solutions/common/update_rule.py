"""The update that every TD method shares, with replaceable parts."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

Backup = Callable[[float, float, float, bool], float]
"""(old value, reward, next value, terminated) -> new value"""


def _target(reward: float, gamma: float, following: float, old: float) -> float:
    return reward + gamma * following


def _blend(old: float, target: float, alpha: float, reward: float) -> float:
    return old + alpha * (target - old)


def backup_rule(parts: Mapping[str, Any], alpha: float, gamma: float) -> Backup:
    step = parts["step"](alpha, gamma) if "step" in parts else alpha
    discount = parts["discount"](alpha, gamma) if "discount" in parts else gamma
    alive = parts.get("alive", operator.not_)
    targets = parts.get("target", _target), parts.get("final_target", _target)
    blends = parts.get("blend", _blend), parts.get("final_blend", _blend)

    def backup(old: float, reward: float, following: float, terminated: bool) -> float:
        target = targets[terminated](reward, discount, alive(terminated) * following, old)
        new: float = blends[terminated](old, target, step, reward)
        return new

    return backup


def branches(part: str, *wrong: Callable[..., float]) -> dict[str, Any]:
    """A wrong formula may serve every step, or only the `else` of an `if terminated`."""
    return {part: [*wrong, *wrong], f"final_{part}": [*wrong, *[None] * len(wrong)]}


def both_branches(part: str, wrong: list[Callable[..., float]]) -> dict[str, Any]:
    return {part: wrong, f"final_{part}": wrong}


def fixed(*values: float) -> list[Callable[[float, float], float]]:
    return [lambda alpha, gamma, value=value: value for value in values]  # type: ignore[misc]
