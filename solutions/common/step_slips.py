"""Slips in how any TD update moves a value towards its target."""

import math
import operator

from autograder.authoring import Slip

from . import reading
from .update_rule import both_branches, branches, fixed


def _clip(value: float, bound: float) -> float:
    return min(max(value, -bound), bound)


def error_slips(here: str, after: str) -> list[Slip]:
    """Slips in the TD error and the step size, which make sense within a batch too."""
    return [
        Slip(
            "no-step-size",
            f"You leave out α, so {here} takes the whole TD error. That is right only when "
            "alpha is 1.",
            reading.STEP_SIZE,
            step=[*fixed(1.0), None],
            blend=[None, lambda old, target, alpha, reward: target],
        ),
        Slip(
            "fixed-step-size",
            "Your step size is a fixed number, not the `alpha` that you are given.",
            reading.DOCSTRING,
            step=fixed(0.1, 0.5, 0.01),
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
            **branches("blend", lambda old, target, alpha, reward: old - alpha * (target - old)),
        ),
        Slip(
            "old-value-not-subtracted",
            f"You add α times the target without taking {here} from it, so the value grows "
            "even when it is already right.",
            reading.TD_ERROR,
            **branches("blend", lambda old, target, alpha, reward: old + alpha * target),
        ),
        Slip(
            "old-value-added",
            f"Your TD error adds {here} to the target. An error is a difference.",
            reading.TD_ERROR,
            **branches("blend", lambda old, target, alpha, reward: old + alpha * (target + old)),
        ),
        Slip(
            "old-value-outside-bracket",
            f"α scales your target but not {here}, so the old value is lost altogether. Look at "
            "where the bracket closes.",
            reading.STEP_SIZE,
            **branches("blend", lambda old, target, alpha, reward: alpha * target),
        ),
        Slip(
            "step-size-on-part",
            "α scales only a part of your TD error. Look at the brackets: the reward, the next "
            "value and the old value are scaled together.",
            reading.STEP_SIZE,
            **branches(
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
            **branches("target", lambda reward, gamma, following, old: gamma * following),
        ),
        Slip(
            "reward-altered",
            "You change the reward before using it: its sign, its size or its fraction is lost.",
            reading.DOCSTRING,
            **both_branches(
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
            **both_branches(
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
            **both_branches(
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
            **branches("blend", lambda old, target, alpha, reward: alpha * (target - old)),
        ),
        Slip(
            "old-value-counted-twice",
            f"You work out the new value and then add it to {here}, so the old value is in there "
            "twice. Is there a `+=` where you meant `=`?",
            reading.STEP_SIZE,
            **branches(
                "blend", lambda old, target, alpha, reward: 2 * old + alpha * (target - old)
            ),
        ),
        Slip(
            "old-value-subtracted-twice",
            f"You mix the two ways to write the update: you shrink {here} by 1 − α and also "
            "subtract it in the error.",
            reading.STEP_SIZE,
            **branches(
                "blend", lambda old, target, alpha, reward: old + alpha * (target - 2 * old)
            ),
        ),
        Slip(
            "starts-from-target",
            f"You add the step to the target, not to {here}, and so overshoot it.",
            reading.STEP_SIZE,
            **branches("blend", lambda old, target, alpha, reward: target + alpha * (target - old)),
        ),
        Slip(
            "updates-twice",
            "You apply the update twice in one call.",
            reading.STEP_SIZE,
            step=[lambda alpha, gamma: 2 * alpha, lambda alpha, gamma: alpha * (2 - alpha)],
        ),
    ]
