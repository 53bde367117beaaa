"""What formgrader and nbgrader's feedback show of one student.

Both render Markdown with raw HTML, so the student's own notebook is never passed on: their code
goes into code cells, and their words are escaped.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from ...course.settings import Settings
from ...feedback.model import graded_code
from ...feedback.text import exercise_text
from ...feedback.wording import STATUS
from ...runtime.results import ExerciseResult
from ...submissions import Unpacked
from ...submissions.syntax import blocks, declared
from .cells import Cell, answer_cell, check_cell, code_cell, question_cell, text_cell

_WIDTH = 90


def comment(result: ExerciseResult) -> str:
    """The diagnosis in brief. The check cell's output has all of it."""
    brief = replace(result, counterexample=None, traceback=None, printed="", notes=[])
    return _as_text(exercise_text(brief, width=_WIDTH, checks=False))


def graded_cells(
    settings: Settings, unpacked: Unpacked, results: Sequence[ExerciseResult], lateness: str
) -> Iterator[Cell]:
    yield text_cell(f"# {settings.title}")
    if remarks := [remark for remark in (lateness, *unpacked.notes) if remark]:
        yield text_cell(_as_words("\n".join(remarks)))
    answers, shared = _answers(graded_code(unpacked.work))
    for result in results:
        yield text_cell(f"## `{result.name}`")
        yield answer_cell(result.name, answers.get(result.name, "# No answer was found."))
        yield check_cell(result.name, result.max_score) | {"outputs": _outputs(result)}
    if shared:
        yield text_cell("## The rest of your code")
        yield code_cell(shared)
    for name, question in settings.questions.items():
        # A heading of the name alone would take the id of formgrader's box, and no mark be saved.
        yield text_cell(f"## Question `{name}`\n\n{question.prompt}")
        yield question_cell(name, _as_words(unpacked.written.get(name, "")), question.points)


def _answers(code: dict[str, str]) -> tuple[dict[str, str], str]:
    """Each exercise's own code, and the rest of any file that holds several."""
    answers, rest = {}, list[str]()
    for text in dict.fromkeys(code.values()):
        names = [name for name in code if code[name] == text]
        if len(names) == 1:
            answers[names[0]] = text.strip()
            continue
        parts = [(block.rstrip(), declared(block.encode(), names)) for block in blocks(text)]
        for name in names:
            own = "\n\n".join(block for block, defined in parts if name in defined)
            answers[name] = own or "# See the rest of your code, below."
        # Every answer cell begins with the same imports.
        rest += dict.fromkeys(block for block, defined in parts if block and not defined)
    return answers, "\n".join(rest)


def _outputs(result: ExerciseResult) -> list[Cell]:
    text = exercise_text(result, width=_WIDTH)
    pictures = [
        f"<p>{STATUS[check.status]}: {escape(check.title)}</p>{check.picture}"
        for check in result.checks
        if check.picture
    ]
    return [
        {"output_type": "stream", "name": "stdout", "text": text},
        *(
            {"output_type": "display_data", "metadata": {}, "data": {"text/html": picture}}
            for picture in pictures
        ),
    ]


def _as_text(text: str, attributes: str = "") -> str:
    """Neither Markdown nor MathJax looks inside `pre`."""
    return f"<pre{attributes}>\n{escape(text, quote=False)}\n</pre>"


def _as_words(text: str) -> str:
    return _as_text(text, ' style="white-space: pre-wrap; word-break: normal; font: inherit"')
