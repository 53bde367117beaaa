"""index.html: the class as its teacher wants to see it."""

import json
from collections.abc import Callable
from statistics import mean, median
from typing import Any

from ..grading.folder import question_pages
from ..grading.model import Summary
from ..runtime.suite import Suite
from . import findings
from .attention import STOPPED, concerns, notes
from .rendering import render

_RETEACH_SHARE = 0.2
_MISCONCEPTIONS_AT_FIRST = 6
_GROUPS_WITH_EXAMPLES = 20
_ROWS_AT_FIRST = 1000


def render_class_report(summary: Summary, suite: Suite, exercises: Callable[[str], bytes]) -> bytes:
    """`exercises` gives a student's results, as results.json has them."""

    def example(group: findings.Group) -> Any:
        assert group.example
        _, student_id, exercise = group.example
        return next(each for each in json.loads(exercises(student_id)) if each["name"] == exercise)

    students, settings = summary.students, summary.assignment.settings
    scores = [student.grade.score for student in students if student.outline]
    groups = findings.undiagnosed(students)
    return render(
        "index.html",
        summary=summary,
        settings=settings,
        graded=len(scores),
        mean=round(mean(scores), 1) if scores else None,
        median=round(median(scores), 1) if scores else None,
        pending=sum(bool(student.grade.pending) for student in students),
        concerns=concerns(summary),
        notes=notes(summary),
        questions=question_pages(summary.assignment),
        bins=findings.distribution(scores, settings.points),
        pass_rates=list(findings.pass_rates(students, suite)) if scores else [],
        misconceptions=[(each, example(each)) for each in findings.misconceptions(students)],
        misconceptions_at_first=_MISCONCEPTIONS_AT_FIRST,
        reteach_share=_RETEACH_SHARE,
        undiagnosed=[(each, example(each)) for each in groups[:_GROUPS_WITH_EXAMPLES]],
        more_undiagnosed=groups[_GROUPS_WITH_EXAMPLES:],
        words={**STOPPED, "missing": "missing", "not_attempted": "not attempted"},
        rows_at_first=_ROWS_AT_FIRST,
    )
