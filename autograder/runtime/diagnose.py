"""Explain a wrong answer: its mistakes by name, their pattern, and the smallest failing call."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .child import FATAL
from .fingerprints import Behaviour
from .judge import Objection, as_table, differing
from .outputs import Raised, clean
from .patterns import find_pattern
from .results import Counterexample, Entry
from .run import Attempt, CheckRun
from .show import call_text, number, result_text, source
from .suite import Case, Check, Exercise, Mistake

_MAX_ENTRIES = 12

KEEPS_STATE = Mistake(
    "keeps-state-between-calls",
    "The same call gives another result once other calls have been made. Something lives on "
    "between them: a global, a class attribute, a mutable default argument, a cache, or "
    "whatever `np.empty` found in memory.",
    "A result must depend on the arguments alone.",
)


@dataclass
class Diagnosis:
    mistakes: list[Mistake] = field(default_factory=list)
    pattern: str | None = None
    counterexample: Counterexample | None = None
    behaviour: str | None = None
    case: Case | None = None
    output: Any = None
    """The counterexample's case, and what came of it."""


class Evidence:
    """An attempt's results by case, and the mistakes that they prove."""

    @np.errstate(all="ignore")
    def __init__(self, exercise: Exercise, attempt: Attempt) -> None:
        cases = exercise.cases
        self.outputs, self.verdicts = _by_case(attempt)
        self.wrong = [index for index, verdict in self.verdicts.items() if verdict is not True]
        self.finished = {
            index: output
            for index, output in self.outputs.items()
            if not (isinstance(output, Raised) and output.kind in FATAL)
        }
        compared = {i: output for i, output in self.finished.items() if cases[i].judge is None}
        mistaken = [index for index in self.wrong if index in compared]
        self.behaviour = Behaviour(exercise, compared, mistaken) if mistaken else None
        ids = self.behaviour.mistakes() if self.behaviour else []
        for verdict in self.verdicts.values():
            ids += verdict.mistakes if isinstance(verdict, Objection) else ()
        self.explanation: str | None = None
        if exercise.explain is not None and self.wrong:
            finished = [cases[index] for index in self.finished], list(self.finished.values())
            more, self.explanation = exercise.explain.resolve()(*finished)
            ids += more
        self.mistakes = [mistake for mistake in exercise.catalogue.mistakes if mistake.id in ids]


@np.errstate(all="ignore")
def diagnose(
    exercise: Exercise, attempt: Attempt, run_alone: Callable[[Check], CheckRun | None]
) -> Diagnosis:
    """`run_alone` runs a check in a new process, as a student pasting the call would."""
    evidence = Evidence(exercise, attempt)
    if not evidence.wrong:
        return Diagnosis()
    cases, finished, mistakes = exercise.cases, evidence.finished, evidence.mistakes
    mistaken = [index for index in evidence.wrong if index in finished]
    pattern = evidence.explanation or find_pattern(exercise, finished, mistaken, bool(mistakes))

    def rank(index: int) -> tuple[bool, bool, int]:
        # Without a name to go by, a call that crashes tells more than one that is merely wrong.
        telling = bool(mistakes) or isinstance(evidence.outputs[index], Raised)
        return index not in finished, not telling, cases[index].size

    index = min(evidence.wrong, key=rank)
    case, output, verdict = cases[index], evidence.outputs[index], evidence.verdicts[index]
    only_later = False
    # A recorded mistake keeps no state, so an answer that matches one needs no second look.
    if not mistakes and index in finished and case.judge is None:
        check = next(check for check in exercise.checks if case in check.cases)
        alone = run_alone(replace(check, cases=[replace(case, twin=None)], public=False))
        if alone is not None and not alone.stopped:
            only_later = alone.right
            output = output if only_later else alone.outputs[0]
    if only_later:
        mistakes, pattern = [KEEPS_STATE], "Right when called first, wrong after earlier calls."
    example = _counterexample(exercise.name, case, output, verdict, only_later)
    named = list(zip(exercise.parameters, case.args, strict=False))
    if case.driver is not None:
        bound = inspect.signature(case.driver.resolve()).bind(None, *case.args)
        named = list(bound.arguments.items())[1:]
    example.arguments.extend((parameter, source(value)) for parameter, value in named)
    digest = evidence.behaviour.digest() if evidence.behaviour else None
    return Diagnosis(mistakes, pattern, example, digest, case, output)


def _by_case(attempt: Attempt) -> tuple[dict[int, Any], dict[int, bool | Objection]]:
    outputs: dict[int, Any] = {}
    verdicts: dict[int, bool | Objection] = {}
    start = 0
    for run in attempt.runs:
        outputs.update(enumerate(run.outputs, start))
        verdicts.update(enumerate(run.verdicts, start))
        start += len(run.check.cases)
    return outputs, verdicts


def _counterexample(
    name: str, case: Case, output: Any, verdict: bool | Objection, only_later: bool
) -> Counterexample:
    call = call_text(name, case.driver, case.args)
    setup = f"from {case.driver.module} import {case.driver.name}" if case.driver else ""
    if isinstance(verdict, Objection):
        return Counterexample(call, clean(verdict.expected, 2000), clean(verdict.got, 2000), setup)
    if case.judge is not None:
        return Counterexample(
            call, "a result as the docstring describes", result_text(output), setup
        )
    expected, got = result_text(case.expected), result_text(output)
    return Counterexample(call, expected, got, setup, only_later, _entries(case, output))


def _entries(case: Case, output: Any) -> list[Entry]:
    got, expected = as_table(output), case.expected
    if got is None or not isinstance(expected, np.ndarray) or got.shape != expected.shape:
        return []
    differs = differing(got, expected, case.tolerance)
    shown = np.argwhere(differs | (got.size <= _MAX_ENTRIES))[:_MAX_ENTRIES]
    return [
        Entry(index, number(expected[index]), number(got[index]), bool(differs[index]))
        for index in map(tuple, shown.tolist())
    ]
