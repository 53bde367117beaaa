"""The error model of `continuing_td`."""

from typing import Any

from autograder.authoring import Slip
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.numbers import Table
from ...common.step_slips import assignment_slips, error_slips
from ...common.target_slips import discount_slips, ending_slips
from ...common.update_rule import backup_rule
from .borrowed import alike_at_every_step, picked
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


def model(
    V: Table, steps: list[tuple[int, float, int]], alpha: float, gamma: float, **parts: Any
) -> Any:
    stream: Episode = [(*step, False) for step in steps]
    values, episode = starting(V, stream, parts)
    backup = backup_rule(parts, alpha, gamma)

    def update(t: int, old: float, table: Values) -> float:
        state, reward, next_state, _ = episode[t]
        ends = "ends" in parts and parts["ends"](t, episode, len(V))
        following = 0.0 if ends else table[state if "stays" in parts else next_state]
        if "half_written" in parts and next_state == state:
            following = (1 - alpha) * old + parts["half_written"] * alpha * reward
        new = backup(old, reward, following, False)
        return old + (new - old) / parts["slowing"](t, episode) if "slowing" in parts else new

    return handing_back(updated(values, episode, update, parts), V, stream, parts)


SLIPS = [
    *alike_at_every_step(
        [*discount_slips("V(s)", "V(s′)"), *error_slips("V(s)", "V(s′)"), *assignment_slips("V(s)")]
    ),
    *picked(ending_slips("V(s′)"), "never-bootstraps"),
    *TABLE_SLIPS,
    *STEP_SLIPS,
    STALE_VALUES,
    RUNS_BACKWARDS,
    Slip(
        "last-step-is-terminal",
        "You treat the last step as the end of an episode. Only the recording stops there: the "
        "task goes on, and the next state's value still stands for its future.",
        "Sutton & Barto §3.3: episodic and continuing tasks.",
        common=True,
        ends=lambda t, steps, n_states: t == len(steps) - 1,
    ),
    Slip(
        "ending-guessed-from-state",
        "You take some state to be terminal: the first, the last, or one that a step stays in. "
        "A continuing task has no such state.",
        "Sutton & Barto §3.3: episodic and continuing tasks.",
        ends=[
            lambda t, steps, n_states: steps[t][2] == n_states - 1,
            lambda t, steps, n_states: steps[t][2] == 0,
            lambda t, steps, n_states: steps[t][2] in (0, n_states - 1),
            lambda t, steps, n_states: steps[t][2] == steps[t][0],
        ],
    ),
    Slip(
        "bootstraps-from-same-state",
        "Your target reads V at `state`, not at `next_state`.",
        reading.TD_ERROR,
        stays=True,
    ),
    Slip(
        "writes-before-reading",
        "You start to change V(s) before you have read V(s′). When a step stays in its state, "
        "they are the same entry.",
        reading.TD_ERROR,
        half_written=[False, True],
    ),
    Slip(
        "step-size-shrinks",
        "Your step size shrinks as the steps go by, or with their number. Here it stays `alpha`.",
        reading.DOCSTRING,
        slowing=[
            lambda t, steps: t + 1,
            lambda t, steps: len(steps),
            lambda t, steps: [step[0] for step in steps[: t + 1]].count(steps[t][0]),
        ],
    ),
]
