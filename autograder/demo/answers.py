"""Students' answers, made by editing the references as real students get them wrong."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from ..course import Assignment
from ..errors import GraderFault

UPDATES = ("td0_update", "sarsa_step", "q_learning_step")


class Edit(NamedTuple):
    exercises: tuple[str, ...]
    old: str
    new: str


NO_TERMINAL = Edit((*UPDATES, "batch_td"), "0.0 if terminated else ", "")
NO_DISCOUNT = Edit(("td0_update", "sarsa_step"), "gamma * following", "following")
ARGMAX = Edit(("q_learning_step",), "max(Q[next_state])", "np.argmax(Q[next_state])")
MAX_FROM_ZERO = Edit(("q_learning_step",), "max(Q[next_state])", "max(0, *Q[next_state])")
GREEDY_SARSA = Edit(("sarsa_step",), "Q[next_state, next_action]", "max(Q[next_state])")
NO_ABS = Edit(("batch_td",), "max(abs(change))", "max(change)")
DROPS_REPEATS = Edit(("batch_td",), "change[state] +=", "change[state] =")
TRANSPOSED = Edit(("certainty_equivalence",), "gamma * P,", "gamma * P.T,")
UNVISITED = Edit(("certainty_equivalence",), "np.maximum(visits, 1)", "visits")
WRONG_INDEX = Edit(("sarsa_step",), "Q[next_state, next_action]", "Q[next_action, next_state]")
HALF_THE_RANGE = Edit(("q_learning_step",), "max(Q[next_state])", "np.ptp(Q[next_state]) / 2")
TYPO = Edit(("certainty_equivalence",), "np.linalg.solve", "np.solve")


def write_answers(assignment: Assignment, edits: Iterable[Edit] = ()) -> dict[str, str]:
    """By file name."""
    sources = {
        name: _unmarked(assignment.reference(name)) for name in assignment.settings.exercises
    }
    for exercises, old, new in edits:
        for name in exercises:
            if old not in sources[name]:
                raise GraderFault(f"The demo edits {old!r} in {name}, which no longer has it.")
            sources[name] = sources[name].replace(old, new)
    return {f"{name}.py": source for name, source in sources.items()}


def _unmarked(reference: str) -> str:
    return "".join(line for line in reference.splitlines(keepends=True) if "### " not in line)


def as_notebook(sources: Iterable[str]) -> str:
    cells = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": 1, "source": source}
        for source in ("%load_ext autoreload\n!pip install numpy", *sources)
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
