"""Slips in when the sweeps of `policy_evaluation` stop."""

import math

from autograder.authoring import Slip

from ...common import reading
from . import sections

STOPPING_SLIPS = [
    Slip(
        "signed-stop",
        "Your stopping test keeps the sign of the changes, so values that are still moving one "
        "way look as if they had settled.",
        sections.SWEEPS,
        common=True,
        size=[
            max,
            lambda change: -min(change),
            lambda change: abs(max(change)),
            lambda change: abs(sum(change)),
        ],
    ),
    Slip(
        "stops-on-another-measure",
        "You compare `tol` with a total, an average, or one state's change. The rule is about "
        "the largest absolute change of any state.",
        sections.SWEEPS,
        size=[
            lambda change: abs(change[-1]),
            lambda change: sum(map(abs, change)),
            lambda change: math.hypot(*change),
            lambda change: sum(map(abs, change)) / len(change),
            lambda change: min(map(abs, change)),
        ],
    ),
    Slip(
        "relative-stop",
        "Your stopping test allows more when the values are large, as `np.allclose` does unless "
        "`rtol` is 0. The rule is about the absolute change alone.",
        sections.SWEEPS,
        rtol=1e-5,
        # This shows in few cases, too few for its pair with the variant to be recorded on them.
        skips_last_sweep=[None, True],
    ),
    Slip(
        "ignores-tol",
        "`tol` does not decide when you stop: you go on after the changes have fallen below it, "
        "or use a threshold of your own. Is the largest change set to 0 for each sweep?",
        reading.DOCSTRING,
        below=[lambda size, tol, own=own: size < own for own in (0, 1e-6, 1e-4, 1e-3)],
    ),
    Slip(
        "stops-after-first-sweep",
        "You always stop after one sweep. Is `return` inside the loop, or are the old and the "
        "new V one array under two names, so that the change looks like 0?",
        reading.VIEWS,
        sweeps=lambda limit: 1,
    ),
    Slip(
        "sweeps-off-by-one",
        "When `max_sweeps` ends the run, you have made one sweep too few or too many.",
        "Python's `range`: how many numbers it gives.",
        sweeps=[lambda limit: limit - 1, lambda limit: limit + 1],
    ),
    Slip(
        "ignores-max-sweeps",
        "`max_sweeps` does not decide how many sweeps you may make: you have no limit, or one of "
        "your own.",
        reading.DOCSTRING,
        sweeps=[lambda limit, most=most: min(limit, most) for most in (1000, 100, 10_000)] + [None],
        unlimited=[None, None, None, True],
    ),
    Slip(
        "returns-only-on-convergence",
        "When `max_sweeps` runs out first, your function returns None.",
        reading.DOCSTRING,
        gives_up=True,
    ),
    Slip(
        "arrays-become-one",
        "You always stop in the second sweep. `V = new` does not copy: from then on the old and "
        "the new values are one array, and the change looks like 0.",
        reading.VIEWS,
        aliases=True,
    ),
    Slip(
        "solves-exactly",
        "You return the exact solution of the Bellman equation. This exercise is about the sweeps "
        "that approach it, and asks for V as it stands when they stop.",
        sections.SWEEPS,
        solves=True,
    ),
]
