"""Slips in the target of any TD update: endings and discounting."""

from autograder.authoring import Slip

from . import reading
from .update_rule import branches, fixed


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
            discount=fixed(1.0),
        ),
        Slip(
            "fixed-discount",
            "You discount by a fixed number, not by the `gamma` that you are given.",
            reading.DOCSTRING,
            discount=fixed(0.9, 0.99, 0.95),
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
            **branches(
                "target", lambda reward, gamma, following, old: gamma * (reward + following)
            ),
        ),
        Slip(
            "discounts-reward-instead",
            f"γ multiplies your reward, and not {after}. It is the future that is discounted.",
            reading.DISCOUNTING,
            **branches("target", lambda reward, gamma, following, old: gamma * reward + following),
        ),
        Slip(
            "discounts-old-value",
            f"γ also reaches {here}: check your brackets. The old value is subtracted in full.",
            reading.TD_ERROR,
            **branches(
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
            **branches("target", lambda reward, gamma, following, old: reward + gamma + following),
        ),
    ]
