"""Right answers get full marks, and answers that do no work get none."""

from collections.abc import Iterator
from contextlib import suppress

from ..course.settings import read_text
from ..errors import InputError
from ..runtime.results import ExerciseResult
from ..sandbox import open_launcher, require_confinement
from . import programs
from .bench import Bench, Trial
from .findings import Outcome

_MAX_SHARE_FOR_COPYING = 0.25


def right_trials(bench: Bench) -> Iterator[Trial]:
    assignment, spec = bench.assignment, bench.spec
    others = sorted((assignment.solutions / "right" / bench.name).glob("*.py"))
    sources = {
        path.relative_to(assignment.course.root).as_posix(): read_text(path)
        for path in (assignment.reference_file(bench.name), *others)
    }
    if spec.model is not spec.reference:
        sources["the error model with no slip"] = bench.program(programs.model, None)
    for index in range(len(spec.variants)):
        sources[f"variant {index + 1} of the error model"] = bench.program(programs.model, index)
    for subject, source in sources.items():
        yield Trial("right answers", subject, _gets_full_marks, (source,))
    # Where nothing can be confined, there is nothing more to learn.
    with suppress(InputError):
        require_confinement()
        yield Trial("right answers", "the reference, confined", _passes_confined)


def idle_trials(bench: Bench) -> Iterator[Trial]:
    answers = programs.public_answers(bench.spec, bench.exercise)
    sources = {
        "the stub": bench.assignment.stub(bench.name),
        "returns None": f"def {bench.name}(*args, **named):\n    return None\n",
        "returns its input": bench.program(programs.idle, 0),
        "returns zeros": bench.program(programs.zeros),
    }
    for answer in list(answers.values())[:1]:
        sources["returns the first public answer"] = bench.program(programs.constant, answer)
    for index in range(1, len(bench.spec.idle)):
        sources[f"idle program {index}"] = bench.program(programs.idle, index)
    for subject, source in sources.items():
        yield Trial("idle answers", subject, _earns_nothing, (source,))
    copied = bench.program(programs.memorised, answers)
    yield Trial("idle answers", "hard-codes the public cases", _earns_little, (copied,))


def _gets_full_marks(bench: Bench, source: str) -> Outcome:
    result = bench.grade(source)
    if result.status == "passed" and result.score == result.max_score:
        return Outcome()
    lines = [f"It scores {result.score:g} of {result.max_score:g}. {result.message}", *result.notes]
    if example := result.counterexample:
        lines += [example.call, f"expected: {example.expected}", f"got:      {example.got}"]
    return Outcome("\n".join(lines))


def _passes_confined(bench: Bench) -> Outcome:
    """A reference or driver may need a file or module that `grade` will not let it read."""
    suite, hidden = bench.suite, [bench.assignment.course.root]
    with open_launcher(hidden=hidden, preload=suite.preload, memory_mb=suite.memory_mb) as launcher:
        confined = Bench(bench.assignment, suite, bench.exercise, launcher)
        return _gets_full_marks(confined, bench.reference)


def _earns_nothing(bench: Bench, source: str) -> Outcome:
    result = bench.grade(source)
    if result.score == 0:
        return Outcome()
    return Outcome(
        f"{_earnings(result)} Give those checks a case that it gets wrong, "
        "or list such a function in Exercise(idle=[...])."
    )


def _earns_little(bench: Bench, source: str) -> Outcome:
    result = bench.grade(source)
    if result.score < _MAX_SHARE_FOR_COPYING * result.max_score:
        return Outcome()
    return Outcome(f"{_earnings(result)} It must get under a quarter: add hidden checks.")


def _earnings(result: ExerciseResult) -> str:
    paying = ", ".join(check.name for check in result.checks if check.score)
    return f"It scores {result.score:g} of {result.max_score:g}, from: {paying}."
