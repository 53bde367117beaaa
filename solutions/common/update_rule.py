"""The update that every TD method shares, with replaceable parts, and the slips made in it."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from autograder.authoring import Slip

from . import reading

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


def _branches(part: str, *wrong: Callable[..., float]) -> dict[str, Any]:
    """A wrong formula may serve every step, or only the `else` of an `if terminated`."""
    return {part: [*wrong, *wrong], f"final_{part}": [*wrong, *[None] * len(wrong)]}


def _both_branches(part: str, wrong: list[Callable[..., float]]) -> dict[str, Any]:
    return {part: wrong, f"final_{part}": wrong}


def _clip(value: float, bound: float) -> float:
    return min(max(value, -bound), bound)


def _fixed(*values: float) -> list[Callable[[float, float], float]]:
    return [lambda alpha, gamma, value=value: value for value in values]  # type: ignore[misc]


def ending_slips(after: str) -> list[Slip]:
    """`after` is how the exercise writes the next value, such as V(s′)."""
    return [
        Slip(
            "bootstraps-past-terminal",
            f"You add γ·{after} even when the episode has ended. After the last step there is "
            "nothing more to earn, whatever the table holds for `next_state`.",
            reading.ENDINGS,
            common=True,
            alive=lambda terminated: 1,
        ),
        Slip(
            "terminal-flag-inverted",
            f"You have `terminated` the wrong way round: you use {after} when the episode has "
            "ended, and leave it out when the episode goes on.",
            reading.ENDINGS,
            alive=lambda terminated: terminated,
        ),
        Slip(
            "bitwise-not-on-flag",
            "You seem to negate `terminated` with `~`. On a Python bool that gives -1 or -2, "
            "not True or False.",
            "Python's `not` against `~`.",
            alive=[lambda terminated: -1 - terminated],
        ),
        Slip(
            "never-bootstraps",
            f"Your target is the reward alone: {after} never enters it, so value cannot flow "
            "back from later states.",
            reading.TD_ERROR,
            alive=lambda terminated: 0,
        ),
        Slip(
            "skips-terminal-step",
            "You learn nothing from the step that ends an episode. Only what follows it is "
            "worth 0: its reward still counts, and is often the only one.",
            reading.ENDINGS,
            final_blend=lambda old, target, alpha, reward: old,
        ),
        Slip(
            "drops-terminal-reward",
            "When the episode ends, your whole target becomes 0. Only what follows is worth 0: "
            "the last reward still counts.",
            reading.ENDINGS,
            final_target=lambda reward, gamma, following, old: 0.0,
        ),
        Slip(
            "terminal-step-overwrites",
            "When the episode ends, you replace the old value with the reward. The last step is "
            "one more sample, and moves the estimate by α like any other.",
            reading.STEP_SIZE,
            final_blend=lambda old, target, alpha, reward: target,
        ),
        Slip(
            "terminal-step-keeps-old-value",
            "When the episode ends, your error is the reward alone: the old value is no longer "
            "subtracted. Only the next value drops out.",
            reading.TD_ERROR,
            final_blend=[
                lambda old, target, alpha, reward: old + alpha * target,
                lambda old, target, alpha, reward: old + target,
            ],
        ),
        Slip(
            "terminal-step-forgets-old-value",
            "When the episode ends, you throw the old estimate away, instead of moving it part "
            "of the way to the reward.",
            reading.STEP_SIZE,
            final_blend=[
                lambda old, target, alpha, reward: 0.0,
                lambda old, target, alpha, reward: alpha * target,
            ],
        ),
    ]


def discount_slips(here: str, after: str) -> list[Slip]:
    return [
        Slip(
            "no-discount",
            f"You leave out γ: {after} counts in full. That is right only when gamma is 1.",
            reading.DISCOUNTING,
            common=True,
            discount=_fixed(1.0),
        ),
        Slip(
            "fixed-discount",
            "You discount by a fixed number, not by the `gamma` that you are given.",
            reading.DOCSTRING,
            discount=_fixed(0.9, 0.99, 0.95),
        ),
        Slip(
            "zero-gamma-replaced",
            "A gamma of 0 is replaced by another number, as `gamma or ...` and `if gamma` do. "
            "0 is a real discount: only the reward counts.",
            reading.TRUTH,
            discount=[lambda alpha, gamma, to=to: gamma or to for to in (1.0, 0.9, 0.99)],
        ),
        Slip(
            "discounts-twice",
            f"You multiply {after} by γ twice. It lies one step ahead, not two.",
            reading.DISCOUNTING,
            discount=lambda alpha, gamma: gamma**2,
        ),
        Slip(
            "discount-complemented",
            f"You weight {after} by 1 − γ. γ is the share of the future that is kept.",
            reading.DISCOUNTING,
            discount=lambda alpha, gamma: 1 - gamma,
        ),
        Slip(
            "alpha-gamma-swapped",
            "You use `alpha` as the discount and `gamma` as the step size. Check the order of "
            "the arguments, also in your own helpers.",
            reading.DOCSTRING,
            step=lambda alpha, gamma: gamma,
            discount=lambda alpha, gamma: alpha,
        ),
        Slip(
            "alpha-as-discount",
            f"You discount {after} by `alpha`, and never use `gamma`.",
            reading.DISCOUNTING,
            discount=lambda alpha, gamma: alpha,
        ),
        Slip(
            "discounts-reward-too",
            "You discount the reward as well as the next value. The reward arrives now, and "
            "counts in full.",
            reading.DISCOUNTING,
            **_branches(
                "target", lambda reward, gamma, following, old: gamma * (reward + following)
            ),
        ),
        Slip(
            "discounts-reward-instead",
            f"γ multiplies your reward, and not {after}. It is the future that is discounted.",
            reading.DISCOUNTING,
            **_branches("target", lambda reward, gamma, following, old: gamma * reward + following),
        ),
        Slip(
            "discounts-old-value",
            f"γ also reaches {here}: check your brackets. The old value is subtracted in full.",
            reading.TD_ERROR,
            **_branches(
                "target",
                lambda reward, gamma, following, old: reward + gamma * (following - old) + old,
                lambda reward, gamma, following, old: reward + following - gamma * old + old,
                lambda reward, gamma, following, old: gamma * (reward + following - old) + old,
            ),
        ),
        Slip(
            "discount-added",
            f"You add γ to {after} instead of multiplying the two.",
            reading.DISCOUNTING,
            **_branches("target", lambda reward, gamma, following, old: reward + gamma + following),
        ),
    ]


def error_slips(here: str, after: str) -> list[Slip]:
    """Slips in the TD error and the step size, which make sense within a batch too."""
    return [
        Slip(
            "no-step-size",
            f"You leave out α, so {here} takes the whole TD error. That is right only when "
            "alpha is 1.",
            reading.STEP_SIZE,
            step=[*_fixed(1.0), None],
            blend=[None, lambda old, target, alpha, reward: target],
        ),
        Slip(
            "fixed-step-size",
            "Your step size is a fixed number, not the `alpha` that you are given.",
            reading.DOCSTRING,
            step=_fixed(0.1, 0.5, 0.01),
        ),
        Slip(
            "step-size-twice",
            "You multiply by α twice, so each step is smaller than it should be.",
            reading.STEP_SIZE,
            step=lambda alpha, gamma: alpha**2,
        ),
        Slip(
            "gamma-as-step-size",
            "Your step size is `gamma`, and you never use `alpha`.",
            reading.STEP_SIZE,
            step=lambda alpha, gamma: gamma,
        ),
        Slip(
            "blend-weights-swapped",
            "You give the old value the weight α and the target 1 − α. It is the other way "
            "round: a small α should change little.",
            reading.STEP_SIZE,
            step=lambda alpha, gamma: 1 - alpha,
        ),
        Slip(
            "error-sign-flipped",
            f"Your TD error has the wrong sign, so {here} moves away from the target.",
            reading.TD_ERROR,
            **_branches("blend", lambda old, target, alpha, reward: old - alpha * (target - old)),
        ),
        Slip(
            "old-value-not-subtracted",
            f"You add α times the target without taking {here} from it, so the value grows "
            "even when it is already right.",
            reading.TD_ERROR,
            **_branches("blend", lambda old, target, alpha, reward: old + alpha * target),
        ),
        Slip(
            "old-value-added",
            f"Your TD error adds {here} to the target. An error is a difference.",
            reading.TD_ERROR,
            **_branches("blend", lambda old, target, alpha, reward: old + alpha * (target + old)),
        ),
        Slip(
            "old-value-outside-bracket",
            f"α scales your target but not {here}, so the old value is lost altogether. Look at "
            "where the bracket closes.",
            reading.STEP_SIZE,
            **_branches("blend", lambda old, target, alpha, reward: alpha * target),
        ),
        Slip(
            "step-size-on-part",
            "α scales only a part of your TD error. Look at the brackets: the reward, the next "
            "value and the old value are scaled together.",
            reading.STEP_SIZE,
            **_branches(
                "blend",
                lambda old, target, alpha, reward: alpha * reward + target - reward,
                lambda old, target, alpha, reward: (1 - alpha) * (old - reward) + target,
                lambda old, target, alpha, reward: (1 - alpha) * old + target,
                lambda old, target, alpha, reward: old + reward + alpha * (target - reward - old),
            ),
        ),
        Slip(
            "next-value-subtracted",
            f"Your target subtracts γ·{after} from the reward. The future adds to the return.",
            reading.TD_ERROR,
            target=lambda reward, gamma, following, old: reward - gamma * following,
        ),
        Slip(
            "reward-left-out",
            "The reward is missing from your target.",
            reading.TD_ERROR,
            **_branches("target", lambda reward, gamma, following, old: gamma * following),
        ),
        Slip(
            "reward-altered",
            "You change the reward before using it: its sign, its size or its fraction is lost.",
            reading.DOCSTRING,
            **_both_branches(
                "target",
                [
                    lambda reward, gamma, following, old, alter=alter: (
                        alter(reward) + gamma * following
                    )
                    for alter in (lambda r: _clip(r, 1), math.trunc, abs, operator.neg)
                ],
            ),
        ),
        Slip(
            "error-without-sign",
            "You use the size of the TD error without its sign, so a value can never fall.",
            reading.TD_ERROR,
            **_both_branches(
                "blend",
                [
                    lambda old, target, alpha, reward: old + alpha * abs(target - old),
                    lambda old, target, alpha, reward: old + alpha * max(target - old, 0),
                    lambda old, target, alpha, reward: (
                        old + alpha * (target - old) * (target - old)
                    ),
                ],
            ),
        ),
        Slip(
            "clips-error",
            "You clip the TD error. Deep RL does that for stability; a table takes it in full.",
            reading.TD_ERROR,
            **_both_branches(
                "blend",
                [
                    lambda old, target, alpha, reward, by=by: old + alpha * _clip(target - old, by)
                    for by in (1, 10, 100)
                ],
            ),
        ),
    ]


def assignment_slips(here: str) -> list[Slip]:
    """Slips in how a single update reaches the table."""
    return [
        Slip(
            "assigns-the-increment",
            f"You store the increment as the new {here}, instead of adding it: `=` for `+=`.",
            reading.STEP_SIZE,
            **_branches("blend", lambda old, target, alpha, reward: alpha * (target - old)),
        ),
        Slip(
            "old-value-counted-twice",
            f"You work out the new value and then add it to {here}, so the old value is in there "
            "twice. Is there a `+=` where you meant `=`?",
            reading.STEP_SIZE,
            **_branches(
                "blend", lambda old, target, alpha, reward: old + _blend(old, target, alpha, 0)
            ),
        ),
        Slip(
            "old-value-subtracted-twice",
            f"You mix the two ways to write the update: you shrink {here} by 1 − α and also "
            "subtract it in the error.",
            reading.STEP_SIZE,
            **_branches(
                "blend", lambda old, target, alpha, reward: old + alpha * (target - 2 * old)
            ),
        ),
        Slip(
            "starts-from-target",
            f"You add the step to the target, not to {here}, and so overshoot it.",
            reading.STEP_SIZE,
            **_branches(
                "blend", lambda old, target, alpha, reward: target + alpha * (target - old)
            ),
        ),
        Slip(
            "updates-twice",
            "You apply the update twice in one call.",
            reading.STEP_SIZE,
            step=[lambda alpha, gamma: 2 * alpha, lambda alpha, gamma: alpha * (2 - alpha)],
        ),
    ]
