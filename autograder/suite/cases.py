"""Turn one check into frozen cases: draw its inputs, and ask the reference for the answers."""

import hashlib
import inspect
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import hypothesis
import numpy as np

from .. import authoring
from ..authoring import Call, CheckSpec, Function, Same, copier, outcome
from ..course import Assignment
from ..course.code import blaming, package_name
from ..runtime import wire
from ..runtime.child import invoke, seed_global_generators
from ..runtime.judge import Objection, as_table, matches, property_holds, verdict
from ..runtime.outputs import Opaque, clean, snapshot
from ..runtime.show import call_text, result_text
from ..runtime.suite import Case, Check, Hook
from ..runtime.timer import time_limit

_DRAWING_SECONDS = 60


def freeze_check(
    assignment: Assignment,
    name: str,
    exercise: authoring.Exercise,
    spec: CheckSpec,
    points_per_weight: float,
    public_calls: set[bytes],
) -> tuple[Check, list[Call]]:
    """The check, and the calls behind its cases. Public checks must be frozen first."""
    check_name = spec.function.__name__
    # Public cases owe nothing to the secret, so a handout tells nothing about it.
    seed = f"{'' if spec.public else assignment.course.seed}/{assignment.name}/{name}/{check_name}"
    calls: list[Call] = []
    cases: list[Case] = []
    seen = set() if spec.public else set(public_calls)
    with time_limit(_DRAWING_SECONDS):
        groups = list(_groups(spec, seed))
    for group in groups:
        keys = {_key(call) for call in group}
        if keys <= seen:
            continue
        copied = not spec.public and bool(keys & public_calls)
        seen |= keys
        with time_limit(assignment.settings.limits.seconds * spec.patience):
            frozen = [_freeze_case(assignment, name, exercise, call, copied) for call in group]
        if len(frozen) == 2:
            frozen = _as_twins(frozen, len(cases), name, check_name)
        calls += group
        cases += frozen
    if not cases:
        raise ValueError(f"check {check_name} has no call that a public check does not make")
    if spec.public:
        public_calls |= seen
    points, picture = spec.weight * points_per_weight, hook(spec.picture, assignment)
    check = Check(check_name, spec.title, spec.public, points, cases, picture, spec.patience)
    return check, calls


def hook(function: Function | None, assignment: Assignment) -> Hook | None:
    if function is None:
        return None
    module, name = function.__module__, function.__qualname__
    if module.startswith(package_name(assignment.course)) or not name.isidentifier():
        raise ValueError(
            f"{name} runs outside the course, so it must be a top-level function of a module in "
            f"assignments/{assignment.name}/ or of an installed package"
        )
    return Hook(module, name, assignment.given().get(f"{module}.py"))


def _key(call: Call) -> bytes:
    try:
        return wire.dumps((call.via and call.via.__qualname__, call.args))
    except TypeError as error:
        raise ValueError("a call's arguments must be plain data") from error


def _groups(spec: CheckSpec, seed: str) -> Iterator[list[Call]]:
    rng = np.random.default_rng(list(hashlib.sha256(seed.encode()).digest()))
    extras = {"rng": rng} if "rng" in inspect.signature(spec.function).parameters else {}
    for drawn in _draw(spec, seed):
        made = spec.function(*drawn, **extras)
        for item in [made] if isinstance(made, Call | Same | None) else made:
            if not isinstance(item, Call | Same):
                raise TypeError(f"check {spec.function.__name__} must give a Call, not {item!r}")
            yield [item] if isinstance(item, Call) else [item.first, item.second]


def _draw(spec: CheckSpec, seed: str) -> list[tuple[Any, ...]]:
    if not spec.strategies:
        return [()]
    drawn: list[tuple[Any, ...]] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=spec.cases,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(hypothesis.strategies.tuples(*spec.strategies))
    def collect(values: tuple[Any, ...]) -> None:
        drawn.append(values)

    collect()
    return drawn


def _freeze_case(
    assignment: Assignment, name: str, exercise: authoring.Exercise, call: Call, copied: bool
) -> Case:
    driver, judge = hook(call.via, assignment), hook(call.judge, assignment)
    text = call_text(name, driver, call.args)
    tolerance = exercise.tolerance if call.tolerance is None else call.tolerance
    size = 0 if call.is_witness else len(text)
    fresh = copier(call.args)

    def run(function: Function) -> Any:
        return invoke(function, driver, fresh())

    with blaming(assignment.checks_file(name), assignment.course, f"\n  in {clean(text)}"):
        if _holds_opaque(call.args):
            raise ValueError("arguments must be numbers, text, arrays, or containers of them")
        if driver or judge:
            seed_global_generators()
        programs = [exercise.reference, *map(exercise.program, exercise.variants)]
        accepted = tuple(snapshot(run(program)) for program in programs)
        case = Case(call.args, accepted, tolerance, size, True, driver, judge, call.ignoring)
        _vet_reference(case, call)
    table = None if judge else as_table(case.expected)
    trivial = (table is not None and table.ndim > 0 and not table.any()) or any(
        verdict(case, outcome(run, idle)) is True for idle in exercise.idle
    )
    return replace(case, informative=not (trivial or copied))


def _holds_opaque(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set):
        return any(map(_holds_opaque, value))
    return isinstance(value, Opaque)


def _vet_reference(case: Case, call: Call) -> None:
    if _holds_opaque(case.expected):
        raise ValueError("the reference must return numbers, text, arrays, or containers of them")
    judged = verdict(case, case.expected)
    if isinstance(judged, Objection):
        raise ValueError(f"the judge expects {judged.expected}, but the reference: {judged.got}")
    if not judged:
        raise ValueError(f"the reference returns {result_text(case.expected)}")
    if call.gives is None:
        return
    claim = snapshot(call.gives)
    if call.ignoring is None:
        agrees = matches(claim, case.expected, case.tolerance)
    else:
        agrees = property_holds(case, np.asarray(claim, dtype=float), [])
    if not agrees:
        raise ValueError(
            f"the reference returns {result_text(case.expected)}, "
            f"but the check says {result_text(claim)}"
        )


def _as_twins(pair: list[Case], index: int, name: str, check_name: str) -> list[Case]:
    first, second = pair
    if not matches(first.expected, second.expected, first.tolerance):
        texts = " and ".join(clean(call_text(name, case.driver, case.args)) for case in pair)
        raise ValueError(f"check {check_name}: the reference gives different results for {texts}")
    return [replace(first, twin=index + 1), replace(second, twin=index)]
