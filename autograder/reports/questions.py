"""A page for each written question: every answer, beside the rubric."""

from ..grading.model import Summary
from .rendering import render


def render_question(summary: Summary, name: str) -> bytes:
    """In the order of the marks file, so that one can be read down beside the other."""
    answers = [
        (student, student.outline.written.get(name, "").strip())
        for student in summary.students
        if student.outline
    ]
    return render(
        "question.html",
        title=summary.assignment.settings.title,
        name=name,
        question=summary.assignment.settings.questions[name],
        rubric=summary.assignment.rubric()[name],
        answers=answers,
        unmarked=sum(name in student.grade.pending for student, _ in answers),
        marks_file=summary.marks_file,
    )
