"""Put the labelled answers to an assignment under other course seeds."""

from collections import deque
from contextlib import closing

from autograder.course import bundled_course
from autograder.course.code import load_exercise
from autograder.runtime.run import Runner
from autograder.runtime.work import Work
from autograder.suite.build import freeze_checks
from autograder.suite.cases import freeze_check

from .corpus import answers


def misjudged(suite, seed, launcher):
    """The answers that get the wrong verdict when the hidden cases are drawn from `seed`."""
    assignment = _reseeded(suite, seed)
    wrong = []
    for name in assignment.settings.exercises:
        checks, _ = freeze_checks(assignment, name)
        for label, source, is_right in programs(assignment, name):
            if _passes(suite, launcher, name, source, checks) != is_right:
                wrong.append(label)
    return wrong


def rejected(suite, number, each, launcher):
    """Those that fail a hidden check, of `each` right answers to every exercise, taken in turn.

    Public checks do not depend on the seed.
    """
    assignment = _reseeded(suite, f"seed {number}")
    for name in assignment.settings.exercises:
        spec = load_exercise(assignment, name)
        hidden = [check for check in spec.checks if not check.public]
        checks = [freeze_check(assignment, name, spec, check, 1.0, set())[0] for check in hidden]
        right = deque(program for program in programs(assignment, name) if program[2])
        right.rotate(number * each)
        for label, source, _ in list(right)[:each]:
            if not _passes(suite, launcher, name, source, checks):
                yield label


def programs(assignment, name):
    """(label, source, is right) for every answer to one exercise that the repository holds."""
    yield f"{name}/reference", assignment.reference(name), True
    for path in sorted((assignment.solutions / "right" / name).glob("*.py")):
        yield f"{name}/{path.stem}", path.read_text(encoding="utf-8"), True
    for answer in answers([name]):
        yield str(answer), answer.source, answer.verdict == "right"


def _reseeded(suite, seed):
    course = bundled_course()
    vars(course)["seed"] = seed
    return course.assignment(suite.assignment)


def _passes(suite, launcher, name, source, checks):
    with closing(Runner(suite, Work.from_modules({name: source}), launcher)) as runner:
        return runner.run_until_wrong(name, checks, suite.seconds).right
