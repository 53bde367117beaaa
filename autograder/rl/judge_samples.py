"""Judge `epsilon_greedy` from the actions of many calls."""

from typing import Any

import numpy as np

from ..runtime.judge import Objection, Table
from ..runtime.show import result_text
from .choices import NOT_GREEDY, Choices, implausible, is_actions
from .telltales import in_exploring, prefers_one_end


def sampled_choices(output: Any, q_values: Table, calls: int) -> Choices | None:
    """None unless the output is what `drivers.sample` returns for a function that gives actions."""
    if not (is_actions(output, len(q_values)) and len(output) == calls):
        return None
    values = np.tile(q_values, (calls, 1))
    return Choices(values, values == q_values.max(), output, np.arange(calls) / calls, {})


def judge_sample(
    output: Any, q_values: Table, epsilon: float, calls: int, seed: int
) -> Objection | None:
    choices = sampled_choices(output, q_values, calls)
    if choices is None:
        result = output[0] if isinstance(output, list) and output else output
        return Objection(f"an int from 0 to {len(q_values) - 1}", result_text(result))
    greedy = choices.greedy
    chance = epsilon / len(q_values) + (1 - epsilon) * greedy / greedy[0].sum()
    free = np.zeros_like(greedy)
    if (call := choices.first_impossible(chance, free)) is not None:
        return Objection(
            f"one of the greedy actions {np.flatnonzero(greedy[0]).tolist()} in every call, as "
            "epsilon is 0",
            f"action {output[call]} in call {call + 1}, and {NOT_GREEDY} in "
            f"{choices.explored.sum()} of the {calls} calls",
        )
    tally = implausible(choices.tallies(chance, free))
    if tally is None:
        return None
    objection = tally.objection()
    counts = np.bincount(output, minlength=len(q_values)).tolist()
    due = (calls * chance[0]).round().astype(int).tolist()
    return Objection(
        f"{objection.expected}; by action, about {due}",
        f"{objection.got}; by action, {counts}",
        ("ties-not-random",) * prefers_one_end(choices, epsilon) + in_exploring(choices, epsilon),
    )
