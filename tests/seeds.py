"""Put the labelled answers to an assignment under other course seeds."""

from autograder.course import bundled_course
from autograder.runtime.run import Runner
from autograder.runtime.work import Work
from autograder.suite.build import freeze_checks

from .corpus import answers


def programs(assignment, name, with_wrong):
    """(label, source, is right) for every answer to one exercise that the repository holds."""
    yield f"{name}/reference", assignment.reference(name), True
    for path in sorted((assignment.solutions / "right" / name).glob("*.py")):
        yield f"{name}/{path.stem}", path.read_text(encoding="utf-8"), True
    for answer in answers([name]):
        if with_wrong or answer.verdict == "right":
            yield str(answer), answer.source, answer.verdict == "right"


def misjudged(suite, seed, launcher, with_wrong=True):
    """The answers that get the wrong verdict when the hidden cases are drawn from `seed`."""
    course = bundled_course()
    vars(course)["seed"] = seed
    assignment = course.assignment(suite.assignment)
    wrong = []
    for name in assignment.settings.exercises:
        checks, _ = freeze_checks(assignment, name)
        for label, source, is_right in programs(assignment, name, with_wrong):
            runner = Runner(suite, Work.from_modules({name: source}), launcher)
            if runner.run_until_wrong(name, checks, suite.seconds).right != is_right:
                wrong.append(label)
            runner.close()
    return wrong
