"""The error models of `continuing_td` and `td_lambda`, which both learn from one-step errors."""

from collections.abc import Iterable
from typing import Any

from autograder.authoring import Slip
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.numbers import Table
from ...common.update_rule import (
    assignment_slips,
    backup_rule,
    discount_slips,
    ending_slips,
    error_slips,
)
from . import sections
from .borrowed import Parts, changed, discount_of, picked
from .episodes import (
    RUNS_BACKWARDS,
    STALE_VALUES,
    STEP_SLIPS,
    TABLE_SLIPS,
    Values,
    handing_back,
    starting,
    times_of,
    updated,
)


def continuing_model(
    V: Table, steps: list[tuple[int, float, int]], alpha: float, gamma: float, **parts: Any
) -> Any:
    stream: Episode = [(*step, False) for step in steps]
    values, episode = starting(V, stream, parts)
    backup = backup_rule(parts, alpha, gamma)

    def update(t: int, old: float, table: Values) -> float:
        state, reward, next_state, _ = episode[t]
        ends = "ends" in parts and parts["ends"](t, episode, len(V))
        following = 0.0 if ends else table[state if "stays" in parts else next_state]
        new = backup(old, reward, following, False)
        return old + (new - old) / parts["slowing"](t, episode) if "slowing" in parts else new

    return handing_back(updated(values, episode, update, parts), V, stream, parts)


def lambda_model(
    V: Table, episode: Episode, alpha: float, gamma: float, lam: float, **parts: Any
) -> Any:
    values, steps = starting(V, episode, parts)
    backup = backup_rule(parts, alpha, gamma)
    gamma = discount_of(parts, alpha, gamma) if "fades_alike" in parts else gamma
    fade = parts["fade"](gamma, lam) if "fade" in parts else gamma * lam
    stale, before = parts.get("stale", ()), values.copy()
    olds, nexts = (before if name in stale else values for name in ("old", "next"))
    traces = dict.fromkeys(range(len(V)), 1.0) if "traces_start_at_one" in parts else {}
    for t in times_of(steps, parts):
        state, reward, next_state, terminated = steps[t]
        old = olds[state]
        change = backup(old, reward, nexts[next_state], terminated) - old
        if "skips_zero" in parts and not change:
            continue
        marked = next_state if "credits_next_state" in parts else state
        traces = _marked(traces, marked, fade, alpha, parts)
        credited = parts["credited"](traces, state, terminated) if "credited" in parts else traces
        for each in sorted(credited) if "rereads" in parts else credited:
            if "rereads" in parts:
                change = backup(olds[state], reward, nexts[next_state], terminated) - olds[state]
            new = values[each] + change * credited[each]
            values[each] = parts["store"](new) if "store" in parts else new
    return handing_back(values, V, episode, parts)


def _marked(
    traces: dict[int, float], state: int, fade: float, alpha: float, parts: Parts
) -> dict[int, float]:
    least = parts.get("least", 0.0)
    if "fades_own_only" in parts:
        faded = traces | {state: fade * traces.get(state, 0.0)}
    else:
        faded = {each: fade * trace for each, trace in traces.items() if fade * trace >= least}
    own = faded.get(state, 0.0)
    faded[state] = parts["mark"](own, fade, alpha) if "mark" in parts else own + 1
    return faded


def _alike_at_every_step(slips: Iterable[Slip]) -> list[Slip]:
    """Without the forms that treat the last step differently."""
    return [
        changed(
            slip,
            forms=[f for f in slip.forms if f.keys() not in ({"target"}, {"blend"})] or slip.forms,
        )
        for slip in slips
    ]


_DISCOUNT_SLIPS = discount_slips("V(s)", "V(s′)")
_ERROR_SLIPS = error_slips("V(s)", "V(s′)")
_ENDING_SLIPS = ending_slips("V(s′)")

CONTINUING_SLIPS = [
    *_alike_at_every_step([*_DISCOUNT_SLIPS, *_ERROR_SLIPS, *assignment_slips("V(s)")]),
    *picked(_ENDING_SLIPS, "never-bootstraps"),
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

LAMBDA_SLIPS = [
    *picked(
        _ENDING_SLIPS,
        "bootstraps-past-terminal",
        "terminal-flag-inverted",
        "bitwise-not-on-flag",
        "never-bootstraps",
        "skips-terminal-step",
        "drops-terminal-reward",
        "terminal-step-keeps-old-value",
    ),
    # A wrong discount may or may not be the one by which the traces fade.
    *(
        changed(
            slip,
            forms=[
                *slip.forms,
                *({**f, "fades_alike": True} for f in slip.forms if "discount" in f),
            ],
        )
        for slip in _alike_at_every_step(_DISCOUNT_SLIPS)
    ),
    *_alike_at_every_step(_ERROR_SLIPS),
    *TABLE_SLIPS,
    *picked(STEP_SLIPS, "skips-self-loop", "skips-zero-reward"),
    STALE_VALUES,
    RUNS_BACKWARDS,
    Slip(
        "another-kind-of-trace",
        "A visit does not add a full 1 to a trace that is already there. You have replacing, "
        "dutch or capped traces; this exercise asks for accumulating ones.",
        sections.TRACES,
        common=True,
        mark=[
            lambda own, fade, alpha: 1.0,
            lambda own, fade, alpha: (1 - alpha) * own + 1,
            *(lambda own, fade, alpha, most=most: min(own + 1, most) for most in (5, 10, 100)),
        ],
    ),
    Slip(
        "fades-before-use",
        "The state that has just been visited gets less than the full TD error: its new 1 has "
        "already faded. With lam = 0 the result should be TD(0).",
        sections.TRACES,
        mark=lambda own, fade, alpha: own + fade,
    ),
    Slip(
        "marks-after-update",
        "A state's trace rises only after the step's update, so the state misses its own TD "
        "error. With lam = 0 the result should be TD(0).",
        sections.TRACES,
        credited=lambda traces, state, terminated: traces | {state: traces.get(state, 0.0) - 1},
    ),
    Slip(
        "fades-without-gamma",
        "Your traces fade by λ alone. Credit for a later error is discounted too.",
        sections.TRACES,
        common=True,
        fade=lambda gamma, lam: lam,
    ),
    Slip(
        "fades-at-wrong-rate",
        "Your traces do not fade by γλ at each step: a factor is missing, doubled or replaced.",
        sections.TRACES,
        fade=[
            lambda gamma, lam: gamma,
            lambda gamma, lam: 1.0,
            lambda gamma, lam: (gamma * lam) ** 2,
            lambda gamma, lam: gamma * (1 - lam),
            lambda gamma, lam: gamma * (lam or 1.0),
            lambda gamma, lam: gamma * (lam or 0.9),
            lambda gamma, lam: gamma * min(lam, 0.99),
        ],
    ),
    Slip(
        "traces-not-kept",
        "Only the state just visited learns from each step, as in TD(0). Are the traces made "
        "afresh inside the loop, or held in integers?",
        sections.TRACES,
        fade=[lambda gamma, lam: 0.0, lambda gamma, lam: int(gamma * lam)],
    ),
    Slip(
        "updates-current-state-only",
        "You keep traces, but change only the current state's value. Every state with a trace "
        "shares in the TD error.",
        sections.TRACES,
        credited=lambda traces, state, terminated: {state: traces.get(state, 0.0)},
    ),
    Slip(
        "fades-own-trace-only",
        "Only the current state's trace fades. All of them fade at every step.",
        sections.TRACES,
        fades_own_only=True,
    ),
    Slip(
        "traces-cleared-too-soon",
        "The last step's TD error does not reach the earlier states. It is often the only one "
        "that carries news.",
        sections.TRACES,
        credited=lambda traces, state, terminated: {state: 1.0} if terminated else traces,
    ),
    Slip(
        "traces-start-at-one",
        "States share in TD errors before they have been visited. Traces start at 0.",
        sections.TRACES,
        traces_start_at_one=True,
    ),
    Slip(
        "error-recomputed",
        "You work out the TD error again for each state, from values that this step has already "
        "changed. A step has one TD error.",
        sections.TRACES,
        rereads=True,
    ),
    Slip(
        "small-traces-dropped",
        "You drop traces once they are small. A small share of a large error still matters.",
        sections.TRACES,
        least=[1e-3, 1e-2, 1e-4, 1e-5],
    ),
    Slip(
        "skips-zero-error",
        "You pass over a step whose TD error is exactly 0. No value changes there, but the "
        "traces still do.",
        reading.TRUTH,
        skips_zero=True,
    ),
]
