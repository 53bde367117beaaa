"""What a course's checks are written with. `docs/writing-exercises.md` is the guide.

exercise = Exercise(td0_update)

@exercise.check(steps(terminated=True))
def terminal(step):
    '''A terminal step moves towards the reward alone.'''
    return Call(*step)
"""

import inspect
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from hypothesis.strategies import SearchStrategy
from numpy.typing import NDArray

from .runtime.judge import matches
from .runtime.outputs import Raised, snapshot
from .runtime.show import source

__all__ = ["Call", "Exercise", "Same", "Slip", "Unpredictable"]

Function = Callable[..., Any]
Form = Mapping[str, Any]
"""Keyword arguments for an error model: the parts of it that are replaced."""
_F = TypeVar("_F", bound=Function)


class Call:
    """One call of the student's function. The reference supplies the expected result.

    `gives` is what theory says the result is; the build stops if the reference disagrees. With
    `ignoring`, a mask, the check is about the other entries only. `via` is a driver, which gets
    the student's function and these arguments; `judge` replaces the comparison with the reference.
    `slow` keeps a public call out of the many runs that record pairs of slips; calls with a
    driver are, unless they say otherwise.
    """

    def __init__(
        self,
        *args: Any,
        gives: Any = None,
        ignoring: NDArray[np.bool_] | None = None,
        tolerance: float | None = None,
        via: Function | None = None,
        judge: Function | None = None,
        slow: bool | None = None,
    ) -> None:
        self.args: tuple[Any, ...] = tuple(snapshot(argument) for argument in args)
        self.gives = gives
        self.ignoring = ignoring
        self.tolerance = tolerance
        self.via = via
        self.judge = judge
        self.is_witness = False
        self.slow = via is not None if slow is None else slow


@dataclass(frozen=True)
class Same:
    """Two calls that must give the same result."""

    first: Call
    second: Call


class Slip:
    """A mistake that students make: the keyword arguments that make the error model commit it.

    A list gives several forms of one mistake, in which None leaves that argument alone. Two slips
    combine unless they set the same argument. All forms of a pair are tried if one is `common`;
    otherwise only the first of each.
    """

    def __init__(
        self, id: str, message: str, reread: str = "", *, common: bool = False, **parts: Any
    ) -> None:
        self.id = id
        self.message = message
        self.reread = reread
        self.common = common
        count = max((len(each) for each in parts.values() if isinstance(each, list)), default=1)
        columns = [each if isinstance(each, list) else [each] * count for each in parts.values()]
        self.forms: list[Form] = [
            {part: value for part, value in zip(parts, row, strict=True) if value is not None}
            for row in zip(*columns, strict=True)
        ]


class Unpredictable(Exception):
    """Raised by an error model where the mistake's result depends on how the code is written."""


@dataclass(frozen=True)
class CheckSpec:
    function: Function
    strategies: tuple[SearchStrategy[Any], ...]
    cases: int
    public: bool
    weight: float
    picture: Function | None
    patience: float

    @property
    def title(self) -> str:
        return " ".join((self.function.__doc__ or "").split())


def _returns_its_input(first: Any = None, *_: Any) -> Any:
    return first


class Exercise:
    """The checks of one function.

    `model` is the reference again, with keyword arguments through which `slips` replace its parts.
    `variants` are such arguments that are also right. `features` are conditions on a call's
    arguments, by the phrase that describes them, for patterns like "Wrong exactly when ...".
    `idle` are functions that do no work: cases that they get right earn nothing by themselves.
    """

    def __init__(
        self,
        reference: Function,
        *,
        tolerance: float = 1e-6,
        model: Function | None = None,
        slips: Sequence[Slip] = (),
        variants: Sequence[Form] = (),
        features: Mapping[str, Function] | None = None,
        idle: Sequence[Function] = (),
        explain: Function | None = None,
    ) -> None:
        if model is None and (variants or any(slip.forms for slip in slips)):
            raise ValueError("slips and variants need a model")
        self.reference = reference
        self.parameters = list(inspect.signature(reference).parameters)
        self.tolerance = tolerance
        self.model = model or reference
        self.slips = list(slips)
        self.variants = list(variants)
        self.features = dict(features or {})
        self.idle = [_returns_its_input, *idle]
        self.explain = explain
        self.checks: list[CheckSpec] = []

    def check(
        self,
        *strategies: SearchStrategy[Any],
        cases: int = 20,
        public: bool = False,
        weight: float = 1.0,
        picture: Function | None = None,
        patience: float = 1.0,
    ) -> Callable[[_F], _F]:
        """Add a check: a function that returns or yields `Call`s and `Same`s.

        Its docstring is its title. It is called with `cases` draws from the strategies, or once
        if there are none; a parameter called `rng` gets a seeded NumPy generator. The exercise's
        points are shared out by `weight`. The assignment's time limit is multiplied by `patience`.
        """

        def add(function: _F) -> _F:
            spec = CheckSpec(function, strategies, cases, public, weight, picture, patience)
            if not spec.title:
                raise ValueError(f"check {function.__name__} needs a docstring, as its title")
            if min(weight, cases, patience) <= 0:
                raise ValueError(
                    f"check {function.__name__}: weight, cases and patience must be positive"
                )
            if any(other.function.__name__ == function.__name__ for other in self.checks):
                raise ValueError(f"there are two checks called {function.__name__}")
            self.checks.append(spec)
            return function

        return add

    def program(self, *forms: Form) -> Function:
        """The error model with these parts replaced."""
        return partial(self.model, **{part: each for form in forms for part, each in form.items()})

    def witnesses(
        self, pool: Iterable[Sequence[Any]], via: Function | None = None
    ) -> Iterator[Call]:
        """For each slip, the first of the smallest arguments in `pool` that expose it.

        These are preferred to all other cases as counterexamples.
        """
        by_text = {source(tuple(args)): tuple(args) for args in pool}
        candidates = [by_text[text] for text in sorted(by_text, key=lambda text: text.count(","))]
        right = [self.reference, *map(self.program, self.variants)]

        def driven(program: Function) -> Function:
            return program if via is None else partial(via, program)

        @cache
        def prepared(index: int) -> tuple[Callable[[], tuple[Any, ...]], list[Any]]:
            fresh = copier(candidates[index])
            return fresh, [snapshot(driven(each)(*fresh())) for each in right]

        def exposes(program: Function, index: int) -> bool:
            fresh, accepted = prepared(index)
            got = outcome(driven(program), *fresh())
            return got is not Unpredictable and not any(
                matches(got, each, self.tolerance) for each in accepted
            )

        chosen: set[int] = set()
        for slip in self.slips:
            for program in map(self.program, slip.forms):
                exposing = (index for index in range(len(candidates)) if exposes(program, index))
                chosen.update(islice(exposing, 1))
        for index in sorted(chosen):
            call = Call(*candidates[index], via=via, slow=False)
            call.is_witness = True
            yield call


def copier(args: tuple[Any, ...]) -> Callable[[], tuple[Any, ...]]:
    """Makes arguments that a call is free to change. A build needs some 100,000 of them."""
    if all(isinstance(each, np.ndarray | int | float) for each in args):
        return lambda: tuple([each.copy() if type(each) is np.ndarray else each for each in args])
    return partial(pickle.loads, pickle.dumps(args))


def outcome(function: Function, *args: Any) -> Any:
    """What a call that may go wrong comes to: plain data, `Raised`, or the class Unpredictable."""
    try:
        return snapshot(function(*args))
    except Unpredictable:
        return Unpredictable
    except Exception as error:
        return Raised(type(error).__name__, "", [])
