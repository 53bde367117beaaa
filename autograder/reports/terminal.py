"""The summary that ends a run."""

from collections.abc import Iterator
from statistics import mean, median

from ..grading.folder import FEEDBACK, GRADES, QUESTIONS, REPORT
from ..grading.model import Summary
from .attention import Concern, concerns, notes

_LISTED = 8


def summary_text(summary: Summary) -> str:
    sections = [_headline(summary), *map(_concern, concerns(summary))]
    if remarks := notes(summary):
        sections.append(_listing("Notes", remarks))
    sections.append(_files(summary))
    return "\n\n".join("\n".join(map(_as_text, lines)) for lines in sections)


def _as_text(line: str) -> str:
    """A control character in a student's name could rewrite the screen, or forge a line."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def _headline(summary: Summary) -> Iterator[str]:
    scores = [student.grade.score for student in summary.students if student.outline]
    count, settings = len(summary.students), summary.assignment.settings
    yield (
        f"{summary.assignment.name}: {count:,} submission{'s' * (count != 1)} "
        f"(layout: {summary.layout}). {summary.run:,} run, {len(scores) - summary.run:,} unchanged."
    )
    if scores:
        so_far = " so far" if any(student.grade.pending for student in summary.students) else ""
        averages = f"Mean {mean(scores):.1f}, median {median(scores):.1f}"
        yield f"{averages}, of {settings.points:g}{so_far}."


def _concern(concern: Concern) -> Iterator[str]:
    lines = [": ".join(filter(None, (entry.who, entry.text))) for entry in concern.entries]
    return _listing(f"{concern.title} ({len(lines):,})", lines, concern.whole)


def _listing(title: str, lines: list[str], whole: bool = False) -> Iterator[str]:
    shown = lines if whole or len(lines) <= _LISTED + 1 else lines[:_LISTED]
    yield f"{title}:"
    yield from (f"  {line}" for line in shown)
    if len(shown) < len(lines):
        yield f"  ... and {len(lines) - len(shown):,} more, in the class report"


def _files(summary: Summary) -> Iterator[str]:
    out, upload = summary.out, summary.upload
    files = {
        "Class report": out / REPORT,
        "Grades": out / GRADES,
        "Feedback": out / FEEDBACK,
        "Answers to mark": out / QUESTIONS if summary.assignment.settings.questions else None,
        "Your marks": summary.marks_file,
        "To upload": upload and f"{upload.path} ({len(upload.filled):,} filled in)",
        "Moodle feedback": summary.moodle_feedback,
    }
    return (f"{name:<16} {path}" for name, path in files.items() if path)
