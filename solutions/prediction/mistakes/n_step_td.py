"""The error model of `n_step_td`."""

from typing import Any

from autograder.authoring import Slip
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.numbers import Table
from . import sections
from .borrowed import changed, discount_of, gamma_slips, mover, moving_slips
from .episodes import (
    RUNS_BACKWARDS,
    STALE_VALUES,
    STEP_SLIPS,
    TABLE_SLIPS,
    Values,
    handing_back,
    starting,
    updated,
)
from .returns import discounted


def model(V: Table, episode: Episode, alpha: float, gamma: float, n: int, **parts: Any) -> Any:
    values, steps = starting(V, episode, parts)
    discount, move = discount_of(parts, alpha, gamma), mover(parts, alpha, gamma)
    T, n = len(steps), parts["reach"](n, len(steps)) if "reach" in parts else n
    path = [*(step[0] for step in steps), steps[-1][2]]
    rewards = [step[1] for step in steps]
    if "rewards" in parts:
        rewards = parts["rewards"](rewards)
    # A window's sum is the difference of two returns, which keeps long windows cheap.
    fading = 1.0 if "flat_rewards" in parts else discount
    returns = [*discounted(rewards, fading), 0.0]

    def update(t: int, old: float, table: Values) -> float:
        if "learns" in parts and not parts["learns"](t, n, T):
            return old
        end = min(parts["window_end"](t, n, T) if "window_end" in parts else t + n, T)
        G = returns[t] - fading ** (end - t) * returns[end]
        if "window_reversed" in parts:
            G = discounted(rewards[t:end][::-1] or [0.0], fading)[0]
        if "scale" in parts:
            G *= parts["scale"](discount, t)
        if parts["bootstraps"](t + n, T) if "bootstraps" in parts else t + n < T:
            ahead = parts["ahead"](t, n) if "ahead" in parts else t + n
            power = parts["power"](t, n, T) if "power" in parts else n
            G += discount**power * table[path[min(ahead, T)]]
        return old if "skips_zero" in parts and not G else move(old, G)

    return handing_back(updated(values, steps, update, parts), V, episode, parts)


def _with_reading_past_the_end(wiping: Slip) -> Slip:
    """The usual reason to write a 0 there is to bootstrap from it."""
    past = {"bootstraps": lambda reached, T: True, "power": lambda t, n, T: min(n, T - t)}
    return changed(wiping, forms=[*wiping.forms, {**wiping.forms[0], **past}])


SLIPS = [
    *gamma_slips("what comes later", with_alpha=True),
    *moving_slips(),
    *(
        _with_reading_past_the_end(slip) if slip.id == "wipes-last-state" else slip
        for slip in TABLE_SLIPS
    ),
    *STEP_SLIPS,
    # Stale updates that overwrite each other leave the last visit's: `one-update-per-state`.
    changed(STALE_VALUES, forms=[f for f in STALE_VALUES.forms if "overwrites" not in f["stale"]]),
    RUNS_BACKWARDS,
    Slip(
        "bootstraps-past-terminal",
        "You add a state's value even when the episode has ended within the n steps, or with the "
        "last of them. After the end there is nothing more to earn, whatever the table holds.",
        reading.ENDINGS,
        common=True,
        bootstraps=[lambda reached, T: reached <= T, *[lambda reached, T: True] * 2],
        power=[None, None, lambda t, n, T: min(n, T - t)],
    ),
    Slip(
        "stops-bootstrapping-early",
        "You leave out the value of the state that the last step starts from. The episode is not "
        "over until that step has been taken.",
        sections.N_STEP,
        bootstraps=lambda reached, T: reached < T - 1,
    ),
    Slip(
        "never-bootstraps",
        "Your target is the n rewards alone. The value of the state reached stands in for all "
        "the rewards after them.",
        sections.N_STEP,
        bootstraps=lambda reached, T: False,
    ),
    Slip(
        "bootstrap-discount",
        "The value at the end of the window has the wrong power of γ. It lies n steps ahead.",
        sections.N_STEP,
        common=True,
        power=[
            lambda t, n, T: 1,
            lambda t, n, T: n - 1,
            lambda t, n, T: n + 1,
            lambda t, n, T: 0,
            lambda t, n, T: t + n,
        ],
    ),
    Slip(
        "bootstraps-from-wrong-state",
        "You read V at the wrong state. It is the one that the n-th step leads to.",
        sections.N_STEP,
        ahead=[lambda t, n: t + n - 1, lambda t, n: t + n + 1, lambda t, n: t + 1, lambda t, n: t],
    ),
    Slip(
        "rewards-not-discounted",
        "The rewards within your window all count in full. Each is discounted by how far it lies "
        "from the visit.",
        reading.DISCOUNTING,
        flat_rewards=[True, True],
        scale=[None, lambda gamma, t: gamma],
    ),
    Slip(
        "discounts-reward-too",
        "You discount every reward once too often. The reward of the visit's own step arrives "
        "now, and counts in full.",
        reading.DISCOUNTING,
        scale=lambda gamma, t: gamma,
        power=[None, lambda t, n, T: n + 1],
    ),
    Slip(
        "discounts-from-the-end",
        "Your powers of γ run the wrong way: the window's last reward counts in full, and the "
        "nearest one least.",
        sections.N_STEP,
        window_reversed=True,
    ),
    Slip(
        "discounts-too-little",
        "Your first reward is multiplied by γ⁻¹. In the book, rewards are numbered from 1; in "
        "your list, from 0.",
        sections.N_STEP,
        scale=lambda gamma, t: gamma**-1,
    ),
    Slip(
        "discounts-from-episode-start",
        "Your powers of γ count from the start of the episode. Each return starts its own clock.",
        sections.N_STEP,
        scale=lambda gamma, t: gamma**t,
        power=[None, lambda t, n, T: t + n],
    ),
    Slip(
        "wrong-number-of-rewards",
        "Your window does not hold n rewards. Count them for n = 1, where it should hold the "
        "step's own and no other.",
        sections.N_STEP,
        window_end=[
            lambda t, n, T: t + n - 1,
            lambda t, n, T: t + n + 1,
            lambda t, n, T: t + 1,
            lambda t, n, T: T,
        ],
    ),
    Slip(
        "rewards-shifted",
        "Your rewards are one step out of line with your states. The reward in a tuple is the "
        "book's Rₜ₊₁: it comes after `state`.",
        sections.N_STEP,
        rewards=[lambda rewards: [*rewards[1:], 0.0], lambda rewards: [0.0, *rewards[:-1]]],
    ),
    Slip(
        "drops-terminal-reward",
        "The last reward is missing from your targets. Only what follows the last step is worth "
        "0: its own reward still counts.",
        reading.ENDINGS,
        rewards=lambda rewards: [*rewards[:-1], 0.0],
    ),
    Slip(
        "n-off-by-one",
        "You look one step further ahead than `n`, or one step less. With n = 1 the result "
        "should be TD(0).",
        sections.N_STEP,
        reach=[lambda n, T: n + 1, lambda n, T: n - 1, lambda n, T: max(n - 1, 1)],
    ),
    Slip(
        "ignores-n",
        "`n` does not decide how far you look ahead: the distance is fixed, or has a limit of "
        "your own.",
        reading.DOCSTRING,
        reach=[
            lambda n, T: 1,
            lambda n, T: 10**6,
            lambda n, T: max(min(n, T - 1), 1),
            *(lambda n, T, cap=cap: min(n, cap) for cap in (10, 32, 50, 64, 100, 128, 200, 256)),
        ],
    ),
    Slip(
        "last-steps-not-updated",
        "Visits near the end of the episode get no update. They have fewer than n rewards left, "
        "and learn from those.",
        sections.N_STEP,
        common=True,
        learns=[
            lambda t, n, T: t + n <= T,
            lambda t, n, T: t + n < T,
            lambda t, n, T: t + n <= T or t == 0,
        ],
    ),
    Slip(
        "windows-do-not-overlap",
        "You update once every n steps. Every step starts a window of its own.",
        sections.N_STEP,
        learns=lambda t, n, T: t % max(n, 1) == 0,
    ),
    Slip(
        "skips-zero-return",
        "You make no update when the target is exactly 0. That is a target like any other.",
        reading.TRUTH,
        skips_zero=True,
    ),
]
