"""The part of the page about one exercise."""

from functools import cache, lru_cache

from ..runtime.results import CheckResult, Counterexample, ExerciseResult, Status
from .listing import listing
from .markup import Content, Html, prose, separated, tag
from .model import Feedback, hidden_points
from .wording import (
    LONG_RESULT,
    ONLY_LATER,
    STATUS,
    named_arguments,
    out_of,
    points,
    position,
    shown_checks,
    to_paste,
)

_SIGNS: dict[Status, str] = {"passed": "✓", "not_attempted": "○", "missing": "○"}


@cache
def status_label(status: Status) -> Html:
    return tag("span", f"{_SIGNS.get(status, '✗')} {STATUS[status]}", class_=f"status {status}")


def callout(kind: str, label: str, *content: Content) -> Html:
    return tag("div", tag("b", label, class_="label"), *content, class_=f"callout {kind}")


def staff_comment(comment: str | None) -> Html | None:
    return (
        callout("staff", "From the staff", tag("p", comment, class_="typed")) if comment else None
    )


def section(name: str, state: Content, score: str, *content: Content) -> Html:
    heading = tag("header", tag("h2", name), state, tag("span", score, class_="points"))
    return tag("section", heading, *content, id=f"item-{name}")


def exercise_section(result: ExerciseResult, feedback: Feedback) -> Html:
    passed = result.status == "passed"
    score, possible = feedback.score_of(result)
    remarks = [result.message]
    if result.name in feedback.overrides:
        remarks.append(
            f"The staff set this score to {points(score)}; the checks gave {points(result.score)}."
        )
    if hidden := hidden_points(result):
        remarks.append(f"Hidden checks hold {points(hidden)} more points.")
    return section(
        result.name,
        status_label(result.status),
        out_of(score, possible),
        [tag("p", prose(remark), class_="typed") for remark in remarks],
        staff_comment(feedback.comments.get(result.name)),
        _diagnosis(result),
        _counterexample(result, result.counterexample) if result.counterexample else None,
        result.traceback and [tag("h3", "Where it stopped"), tag("pre", result.traceback)],
        [callout("note", "Note", tag("p", prose(note))) for note in result.notes],
        _code(result, feedback),
        _pictures(result),
        _checks(shown_checks(result), is_open=not passed),
        result.printed and _fold("What your code printed", False, tag("pre", result.printed)),
    )


def _fold(summary: Content, is_open: bool, content: Content) -> Html:
    return tag("details", tag("summary", summary), content, open=is_open)


def _diagnosis(result: ExerciseResult) -> list[Html]:
    found = [
        callout(
            "mistake",
            "The mistake" if len(result.mistakes) == 1 else f"Mistake {number}",
            tag("p", prose(mistake.message)),
            mistake.reread and tag("p", "Reread: ", prose(mistake.reread), class_="reread"),
        )
        for number, mistake in enumerate(result.mistakes, start=1)
    ]
    if result.pattern:
        found.append(
            callout("pattern", "The pattern, in the cases tried", tag("p", prose(result.pattern)))
        )
    return found


def _counterexample(result: ExerciseResult, example: Counterexample) -> Content:
    results = [("Expected", example.expected), ("Yours", example.got)]
    is_long = max(len(example.expected), len(example.got)) > LONG_RESULT
    whole = _pairs(results)
    return [
        tag("h3", "The smallest failing call"),
        tag("p", ONLY_LATER) if example.only_after_earlier_calls else None,
        tag("pre", to_paste(result, example), class_="call"),
        tag("p", "That is, with ", _arguments(example), ".") if example.arguments else None,
        None if example.entries and is_long else whole,
        _entries(example) if example.entries else None,
        _fold("Both results in full", False, whole) if example.entries and is_long else None,
    ]


def _arguments(example: Counterexample) -> Content:
    return separated(tag("code", each) for each in named_arguments(example))


def _pairs(pairs: list[tuple[str, str]]) -> Html:
    return tag("dl", [(tag("dt", name), tag("dd", value)) for name, value in pairs])


def _entries(example: Counterexample) -> Html:
    head = tag("tr", [tag("th", name) for name in ("Entry", "Expected", "Yours", "")])
    rows = [
        tag(
            "tr",
            [tag("td", cell) for cell in (position(entry), entry.expected, entry.got)],
            tag("td", "✗ differs" if entry.differs else ""),
            class_=entry.differs and "differs",
        )
        for entry in example.entries
    ]
    return tag("table", head, rows, class_="entries")


def _pictures(result: ExerciseResult) -> Html | None:
    figures = []
    for check in result.checks:
        if check.picture:
            caption = [status_label(check.status), " ", prose(check.title)]
            if check.status == "passed" != result.status:
                caption.append(" This example does not bring out what is wrong.")
            figures.append(tag("figure", tag("figcaption", caption), Html(check.picture)))
    return _fold("Your results beside the reference's", True, figures) if figures else None


def _checks(checks: list[CheckResult], is_open: bool) -> Html | None:
    if not checks:
        return None
    rows = [_check(c.title, c.public, c.status, c.score, c.max_score) for c in checks]
    passed = sum(check.status == "passed" for check in checks)
    summary = f"Checks: {passed} of {len(checks)} passed"
    return _fold(summary, is_open, tag("table", rows, class_="checks"))


@lru_cache(maxsize=4096)  # A whole class has only a few different rows.
def _check(title: str, public: bool, status: Status, score: float, max_score: float) -> Html:
    return tag(
        "tr",
        tag("td", status_label(status)),
        tag("td", prose(title), None if public else tag("small", " (hidden)")),
        tag("td", out_of(score, max_score), class_="points"),
    )


def _code(result: ExerciseResult, feedback: Feedback) -> Html | None:
    code = feedback.code.get(result.name)
    if not code:
        return tag("p", "Graded: ", tag("code", result.file)) if result.file else None
    shared = sum(code == other for other in feedback.code.values()) > 1
    return _fold(
        ["Your code", result.file and [", from ", tag("code", result.file)]],
        result.status not in ("passed", "not_attempted"),
        listing(result, code, shared),
    )
