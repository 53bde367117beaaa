"""The slips in a loop's update, which show even with one action."""

import math

from autograder.authoring import Slip

from ...common import reading
from ...common.result_slips import RESULT_SLIPS
from ...common.step_slips import assignment_slips, error_slips
from ...common.target_slips import discount_slips, ending_slips
from .acting import with_forms

TIME_LIMITS = "The sheet, on termination and truncation: a time limit is no part of the task."


def update_slips(after: str) -> list[Slip]:
    here = "Q(s, a)"
    endings = {slip.id: slip for slip in ending_slips(after)}
    with_forms(endings["skips-terminal-step"], [{"skips": lambda step: step[4] or step[5]}])
    return [
        *endings.values(),
        *discount_slips(here, after),
        *error_slips(here, after),
        *assignment_slips(here),
        *(slip for slip in RESULT_SLIPS if slip.id != "wrong-shape"),
        Slip(
            "wrong-shape",
            "Your table has the wrong shape. It needs a row for each state, and a column for each "
            "action.",
            reading.DOCSTRING,
            finish=[lambda Q: Q.T, lambda Q: Q[None], lambda Q: Q.max(axis=1)],
        ),
        Slip(
            "truncation-as-termination",
            f"You leave out {after} when an episode is truncated. Only the clock has run out: the "
            "next state still has a future, and the target must count it.",
            TIME_LIMITS,
            common=True,
            flags=lambda step, last_state: (step[4] or step[5],) * 2,
        ),
        Slip(
            "flags-swapped",
            "You have `terminated` and `truncated` the wrong way round. `env.step` returns "
            "`terminated` first, and only that one drops the next value.",
            TIME_LIMITS,
            flags=lambda step, last_state: (step[5], step[4] or step[5]),
        ),
        Slip(
            "truncation-wins",
            "When a step is both terminated and truncated, you bootstrap. The task has ended, so "
            "`terminated` wins.",
            TIME_LIMITS,
            flags=lambda step, last_state: (step[4] and not step[5], step[4] or step[5]),
        ),
        Slip(
            "ignores-truncation",
            "You play on after a truncated step. Either flag ends the episode.",
            TIME_LIMITS,
            flags=[
                lambda step, last_state: (step[4], step[4]),
                lambda step, last_state: (step[4], step[4] != step[5]),
            ],
        ),
        Slip(
            "ignores-termination",
            "You play on after a terminated step. Either flag ends the episode.",
            TIME_LIMITS,
            flags=[
                lambda step, last_state: (step[4], step[5]),
                lambda step, last_state: (step[4], step[4] and step[5]),
            ],
        ),
        Slip(
            "skips-truncated-step",
            "You learn nothing from a truncated step. It is an ordinary step, with an ordinary "
            "target, that happens to be the last.",
            TIME_LIMITS,
            skips=[lambda step: step[5], lambda step: step[5] and not step[4]],
        ),
        Slip(
            "ending-guessed-from-state",
            "You decide from the next state whether anything follows. Any state can be an "
            "ordinary one: only `terminated` tells.",
            reading.ENDINGS,
            flags=[
                lambda step, last_state: (step[3] == last_state, step[4] or step[5]),
                lambda step, last_state: (step[4] or step[3] == 0, step[4] or step[5]),
                lambda step, last_state: (step[4] or step[3] == step[0], step[4] or step[5]),
            ],
        ),
        Slip(
            "skips-some-steps",
            "You make no update when the reward is 0, or when a step stays in its state. Such "
            "steps teach as much as any other.",
            reading.TD_ERROR,
            skips=[lambda step: not step[2], lambda step: step[0] == step[3]],
        ),
        Slip(
            "wipes-next-state",
            "When the episode ends, you write 0 into the next state's row. That state may be in "
            "ordinary use: count it as 0 in this target, but leave its values alone.",
            reading.ENDINGS,
            wipes=True,
        ),
        Slip(
            "writes-before-reading",
            f"You start to change {here} before you have read {after}. When a step stays in its "
            "state, that can be the same entry.",
            reading.TD_ERROR,
            shrinks_first=True,
        ),
        Slip(
            "step-size-decays",
            "Your step size falls with the episodes or the visits. Here `alpha` is constant.",
            reading.DOCSTRING,
            schedule=[
                lambda alpha, episode, visits: 1 / visits,
                lambda alpha, episode, visits: alpha / visits,
                lambda alpha, episode, visits: alpha / (episode + 1),
                *(
                    lambda alpha, episode, visits, by=by: alpha * by**episode
                    for by in (0.99, 0.995, 0.999)
                ),
            ],
        ),
        Slip(
            "integer-table",
            "Your table holds integers, so each new value loses its fraction. `np.full(shape, 0)` "
            "makes such a table.",
            reading.DTYPES,
            store=math.trunc,
        ),
        Slip(
            "rounds-new-value",
            "You round each new value. Small updates vanish that way: round only to print.",
            reading.DTYPES,
            store=[lambda value, digits=digits: round(value, digits) for digits in (2, 3, 4)],
        ),
    ]
