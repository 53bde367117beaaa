"""The error model of `td_lambda`."""

from typing import Any

from autograder.authoring import Slip
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.numbers import Table
from ...common.step_slips import error_slips
from ...common.target_slips import discount_slips, ending_slips
from ...common.update_rule import backup_rule
from . import sections
from .borrowed import Parts, alike_at_every_step, changed, discount_of, picked
from .episodes import (
    RUNS_BACKWARDS,
    STALE_VALUES,
    STEP_SLIPS,
    TABLE_SLIPS,
    Values,
    credited,
    handing_back,
    starting,
    times_of,
    updated,
)


def model(V: Table, episode: Episode, alpha: float, gamma: float, lam: float, **parts: Any) -> Any:
    values, steps = starting(V, episode, parts)
    backup = backup_rule(parts, alpha, gamma)
    if "forward_view" in parts:
        returns = _lambda_returns(values, steps, gamma, lam)
        values = updated(values, steps, lambda t, old, _: backup(old, returns[t], 0.0, True), parts)
        return handing_back(values, V, episode, parts)
    gamma = discount_of(parts, alpha, gamma) if "fades_alike" in parts else gamma
    fade = parts["fade"](gamma, lam) if "fade" in parts else gamma * lam
    stale, before = parts.get("stale", ()), values.copy()
    olds, nexts = (before if name in stale else values for name in ("old", "next"))
    traces = dict.fromkeys(range(len(V)), 1.0) if "traces_start_at_one" in parts else {}
    for t in times_of(steps, parts):
        state, reward, next_state, terminated = steps[t]
        old, following = olds[state], nexts[next_state]
        change = backup(old, reward, following, terminated) - old
        if "skips_zero" in parts and not change:
            continue
        traces = _marked(traces, credited(steps[t], parts), fade, alpha, parts)
        if "memory" in parts and t > parts["memory"]:
            forgotten = steps[t - parts["memory"] - 1][0]
            traces[forgotten] = traces.get(forgotten, 0.0) - fade ** (parts["memory"] + 1)
        shares = parts["shares"](traces, state, terminated) if "shares" in parts else traces
        for each in parts.get("rereads", list)(shares):
            if "rereads" in parts:
                change = backup(olds[state], reward, nexts[next_state], terminated) - olds[state]
            if "own_errors" in parts:
                change = backup(values[each], reward, following, terminated) - values[each]
            new = values[each] + change * shares[each]
            values[each] = parts["store"](new) if "store" in parts else new
    return handing_back(values, V, episode, parts)


def _lambda_returns(V: Values, episode: Episode, gamma: float, lam: float) -> Values:
    returns = [0.0]
    for _, reward, next_state, terminated in reversed(episode):
        following = 0.0 if terminated else (1 - lam) * V[next_state] + lam * returns[-1]
        returns.append(reward + gamma * following)
    return returns[:0:-1]


def _marked(
    traces: dict[int, float], state: int, fade: float, alpha: float, parts: Parts
) -> dict[int, float]:
    least = parts.get("least", 0.0)
    if "fades_own_only" in parts:
        faded = traces | {state: fade * traces.get(state, 0.0)}
    else:
        faded = {each: fade * trace for each, trace in traces.items() if abs(fade * trace) >= least}
    own = faded.get(state, 0.0)
    faded[state] = parts["mark"](own, fade, alpha) if "mark" in parts else own + 1
    return faded


SLIPS = [
    *picked(
        ending_slips("V(s′)"),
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
        for slip in alike_at_every_step(discount_slips("V(s)", "V(s′)"))
    ),
    *alike_at_every_step(error_slips("V(s)", "V(s′)")),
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
        shares=lambda traces, state, terminated: traces | {state: traces.get(state, 0.0) - 1},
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
        shares=lambda traces, state, terminated: {state: traces.get(state, 0.0)},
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
        shares=lambda traces, state, terminated: {state: 1.0} if terminated else traces,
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
        # The order of the states matters: by number, or as they were first visited.
        rereads=[sorted, list],
    ),
    Slip(
        "error-differs-by-state",
        "Each state gets an error of its own: you subtract its value from the target. All share "
        "the one TD error of the state just visited.",
        sections.TRACES,
        own_errors=True,
    ),
    Slip(
        "forward-view",
        "You update from λ-returns once the episode is over. That agrees with online TD(λ) only "
        "while no state recurs: here the values change at every step.",
        "Sutton & Barto §12.1 against §12.2: the forward and the backward view.",
        forward_view=True,
    ),
    Slip(
        "small-traces-dropped",
        "You drop traces once they are small or old. A small share of a large error still "
        "matters, and with γλ near 1 an old trace is not small.",
        sections.TRACES,
        least=[1e-3, 1e-2, 1e-4, 1e-5, None, None],
        memory=[None, None, None, None, 50, 100],
    ),
    Slip(
        "skips-zero-error",
        "You pass over a step whose TD error is exactly 0. No value changes there, but the "
        "traces still do.",
        reading.TRUTH,
        skips_zero=True,
    ),
]
