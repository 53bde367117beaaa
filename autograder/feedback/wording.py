"""What the page and the plain text say in the same words."""

from ..runtime.results import CheckResult, Counterexample, Entry, ExerciseResult, Status

STATUS: dict[Status, str] = {
    "passed": "passed",
    "failed": "failed",
    "crashed": "crashed",
    "timeout": "timed out",
    "out_of_memory": "out of memory",
    "not_attempted": "not attempted",
    "missing": "missing",
}
UNWRITTEN: tuple[Status, ...] = ("not_attempted", "missing")
_LONG_ARGUMENT = 45
LONG_RESULT = 240
"""Beyond so many characters, the entries that differ say more than the whole table."""
ONLY_LATER = "This call fails only after earlier calls. On its own it gives the expected result."


def points(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def out_of(score: float, max_score: float) -> str:
    return f"{points(score)} / {points(max_score)}"


def to_paste(result: ExerciseResult, example: Counterexample) -> str:
    """The failing call, after the imports that it needs in a fresh interpreter."""
    lines = ["import numpy as np" if "np." in example.call else "", example.setup]
    # In a notebook the function is at hand already.
    if result.file and result.file.lower().endswith(".py"):
        stem = result.file.rpartition("/")[2][:-3]
        lines.append(f"from {stem if stem.isidentifier() else result.name} import {result.name}")
    return "\n".join(filter(None, [*lines, example.call]))


def named_arguments(example: Counterexample) -> list[str]:
    """A row of bare numbers is hard to read. Long values are left to the call itself."""
    return [
        f"{name}={value if len(value) <= _LONG_ARGUMENT else '...'}"
        for name, value in example.arguments
    ]


def position(entry: Entry) -> str:
    return f"[{', '.join(map(str, entry.index))}]"


def shown_checks(result: ExerciseResult) -> list[CheckResult]:
    """None for code that never ran: a column of identical failures would say nothing."""
    return [] if result.status in UNWRITTEN or not result.loaded else result.checks


def first_to_fix(unfinished: list[ExerciseResult]) -> ExerciseResult:
    """Exercises build on earlier ones, so it is the first that was tried, or else the first."""
    return min(unfinished, key=lambda result: result.status in UNWRITTEN)


def headline(result: ExerciseResult) -> str:
    """The most telling sentence about an exercise that did not pass."""
    if result.mistakes:
        return result.mistakes[0].message
    failed = [check.title for check in result.checks if check.status == "failed"]
    if result.status != "failed" or not failed:
        return result.message
    return result.pattern or f"{result.message} Start with this one: {failed[0]}"
