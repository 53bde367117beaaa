"""One exercise's report as plain text, for terminals and for other systems' comment boxes."""

import textwrap

from ..runtime.results import Counterexample, ExerciseResult
from .model import listed_points
from .wording import (
    LONG_RESULT,
    ONLY_LATER,
    STATUS,
    named_arguments,
    out_of,
    position,
    shown_checks,
    to_paste,
)

_INDENT = "    "
_LINES_PRINTED = 10


def exercise_text(
    result: ExerciseResult, *, width: int | None = None, heading: bool = True, checks: bool = True
) -> str:
    """Sentences are wrapped at `width`, if given; code never is, so that it can be pasted.

    The text holds the student's own words, unescaped: whoever puts it in a page must escape it.
    """

    def sentence(text: str, label: str = "") -> str:
        return _sentence(text, label, width)

    passed = result.status == "passed"
    opening = [exercise_heading(result)] if heading else []
    if not (passed and heading):
        opening.append(sentence(result.message))
    blocks = ["\n".join(opening)]
    for mistake in result.mistakes:
        reread = [sentence(mistake.reread, "Reread:  ")] if mistake.reread else []
        blocks.append("\n".join([sentence(mistake.message, "Mistake: "), *reread]))
    if result.pattern:
        blocks.append(sentence(result.pattern, "Pattern: "))
    if result.counterexample:
        blocks.append(_counterexample(result, result.counterexample, width))
    if result.traceback:
        blocks.append(_block("Where it stopped:", result.traceback))
    if checks and not passed and shown_checks(result):
        rows = [f"{STATUS[check.status]:<9} {check.title}" for check in result.checks]
        blocks.append(_block("Checks:", "\n".join(rows)))
    if result.printed.strip() and not passed:
        lines = result.printed.rstrip().splitlines()
        lines[_LINES_PRINTED:] = ["..."] * (len(lines) > _LINES_PRINTED)
        blocks.append(_block("Your code printed:", "\n".join(lines)))
    blocks += [sentence(note, "Note: ") for note in result.notes]
    return "\n\n".join(blocks)


def exercise_heading(result: ExerciseResult) -> str:
    score = out_of(result.score, listed_points(result))
    return f"{result.name}: {STATUS[result.status]} ({score})"


def _counterexample(result: ExerciseResult, example: Counterexample, width: int | None) -> str:
    lines = []
    if example.arguments:
        # Spaces inside a value are no place to break the line.
        named = ", ".join(each.replace(" ", "\0") for each in named_arguments(example))
        lines.append(_sentence(named, "with:     ", width and width - 4).replace("\0", " "))
    if not example.entries or max(len(example.expected), len(example.got)) <= LONG_RESULT:
        lines += [f"expected: {example.expected}", f"yours:    {example.got}"]
    lines += [
        f"at {position(entry)}: expected {entry.expected}, yours {entry.got}"
        for entry in example.entries
        if entry.differs
    ]
    if example.only_after_earlier_calls:
        lines.append(ONLY_LATER)
    # Python refuses indented lines, so the ones to paste start at the margin.
    call = f"The smallest failing call, ready to paste:\n\n{to_paste(result, example)}\n"
    return _block(call, "\n".join(lines))


def _sentence(text: str, label: str, width: int | None) -> str:
    if width is None:
        return label + text
    return textwrap.fill(
        label + text,
        width,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _block(title: str, body: str) -> str:
    return f"{title}\n{textwrap.indent(body, _INDENT)}"
