"""The assignment as a notebook: with solutions for nbgrader's `source/`, or as it is released."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt

from ...course import Assignment
from ...course.stubs import BEGIN, END
from ...files import write_atomically
from ...handout.sheet import answers_form, data_uri, sheet_markdown
from ...home.experiments import list_experiments
from ...home.names import EXPERIMENTS_FILE, NO_ANSWER
from . import require_nbgrader
from .cells import (
    Cell,
    answer_cell,
    check_cell,
    experiment_cell,
    notebook_json,
    question_cell,
    text_cell,
)

_IMAGE = re.compile(r"!\[([^\]]*)\]\(([^\s)]+)\)")
_INSTRUCTIONS = """## How to work in this notebook

Write each function in its cell, in place of `raise NotImplementedError()`, and run that cell. Then
run the cell below it: it puts the public checks to your function, and explains what goes wrong.
You may add cells and helper functions, and call your earlier functions without importing them. Keep
this notebook beside the folder `autograder/`, and save it before you hand it in."""


def notebook_file(assignment: Assignment) -> str:
    return f"{assignment.name}.ipynb"


def release_notebook(assignment: Assignment, out: Path) -> Path:
    """Write the notebook and the module that its cells call. The handout adds the other files."""
    require_nbgrader()
    import nbformat
    from nbgrader import preprocessors

    notebook = nbformat.reads(source_notebook(assignment), 4)  # type: ignore[no-untyped-call]
    for step in ("LockCells", "ClearSolutions", "ComputeChecksums", "CheckCellMetadata"):
        notebook, _ = getattr(preprocessors, step)().preprocess(notebook, {})
    path = out / notebook_file(assignment)
    write_atomically(path, nbformat.writes(notebook))  # type: ignore[no-untyped-call]
    kernel = Path(__file__).with_name("kernel.py")
    write_atomically(out / "autograder" / "notebook.py", kernel.read_bytes())
    return path


def source_notebook(assignment: Assignment, begin: str = BEGIN, end: str = END) -> str:
    """`begin` and `end` are the lines around each solution."""
    cells = [*_sheet_and_exercises(assignment), *_experiments(assignment), *_questions(assignment)]
    for cell in cells:
        cell["source"] = cell["source"].replace(BEGIN, begin).replace(END, end)
    return notebook_json(cells)


def _sheet_and_exercises(assignment: Assignment) -> Iterator[Cell]:
    """An exercise follows the section whose heading names it, or else the whole sheet."""
    waiting = list(assignment.settings.exercises)
    for number, section in enumerate(_sections(sheet_markdown(assignment))):
        yield text_cell(_with_figures(section, assignment.folder))
        if number == 0:
            yield text_cell(_INSTRUCTIONS)
        heading = section.partition("\n")[0]
        for name in [name for name in waiting if f"`{name}`" in heading]:
            waiting.remove(name)
            yield from _exercise(assignment, name)
    for name in waiting:
        yield text_cell(f"## `{name}`")
        yield from _exercise(assignment, name)


def _exercise(assignment: Assignment, name: str) -> Iterator[Cell]:
    yield answer_cell(name, assignment.reference(name).rstrip())
    yield check_cell(name, assignment.settings.exercises[name])


def _sections(sheet: str) -> list[str]:
    lines, tokens = sheet.split("\n"), MarkdownIt().parse(sheet)
    starts = [t.map[0] for t in tokens if t.type == "heading_open" and t.level == 0 and t.map]
    spans = zip([0, *starts], [*starts, len(lines)], strict=True)
    return [text for start, stop in spans if (text := "\n".join(lines[start:stop]).strip())]


def _with_figures(markdown: str, folder: Path) -> str:
    """Inside the text, so that they also show in formgrader and in feedback."""

    def embedded(image: re.Match[str]) -> str:
        path = folder / unquote(image[2])
        if not (path.resolve().is_relative_to(folder.resolve()) and path.is_file()):
            return image[0]
        address = data_uri(path.name, path.read_bytes())
        return f'<img alt="{escape(image[1])}" src="{address}">'

    return _IMAGE.sub(embedded, markdown)


def _experiments(assignment: Assignment) -> Iterator[Cell]:
    path = assignment.folder / EXPERIMENTS_FILE
    for experiment in list_experiments(path.read_bytes()) if path.exists() else ():
        yield text_cell(f"### Experiment: {experiment.title}")
        yield experiment_cell(experiment.name)


def _questions(assignment: Assignment) -> Iterator[Cell]:
    """Each as the modules' answer form has it. nbgrader keeps what lies outside the markers."""
    questions, rubric = assignment.settings.questions, assignment.rubric()
    if questions:
        yield text_cell("# Written questions\n\nDouble-click a question, and answer in its cell.")
    forms = re.split(r"\n(?=## )", answers_form(assignment))[1:]
    for (name, question), form in zip(questions.items(), forms, strict=True):
        prompt = form.rpartition(NO_ANSWER)[0]
        source = f"{prompt}{BEGIN}\n{rubric[name].strip()}\n{END}"
        yield question_cell(name, source, question.points)
