"""The problem sheet, as Markdown and as one HTML file, and the form for written answers."""

import base64
import mimetypes
import posixpath
from collections.abc import Mapping
from pathlib import Path
from string import Template
from urllib.parse import unquote

from markdown_it import MarkdownIt

from ..course import Assignment
from ..course.folders import SHEET_FILE
from ..course.settings import read_text
from ..errors import InputError
from ..feedback.markup import Html, document
from ..feedback.wording import points
from ..home.names import ANSWERS_FILE, EXPERIMENTS_FILE, NO_ANSWER

TEMPLATES = Path(__file__).with_name("templates")
_EXPERIMENTS_ROW = (
    "| `python check.py --experiments` "
    "| Draws the experiments with your functions into `plots/` (needs matplotlib) |\n"
)


def sheet_markdown(assignment: Assignment) -> str:
    """The instructor's sheet as it stands, or a bare title if there is none."""
    path = assignment.folder / SHEET_FILE
    return read_text(path) if path.exists() else f"# {assignment.settings.title}\n"


def sheet_with_instructions(assignment: Assignment) -> str:
    sheet = sheet_markdown(assignment)
    if "check.py" in sheet:
        return sheet
    instructions = Template(read_text(TEMPLATES / "instructions.md")).substitute(
        assignment=assignment.name,
        seconds=f"{assignment.settings.limits.seconds:g}",
        exercise=next(iter(assignment.settings.exercises)),
        experiments=_EXPERIMENTS_ROW * (assignment.folder / EXPERIMENTS_FILE).exists(),
    )
    if assignment.settings.questions:
        instructions += f"Answer the written questions in `{ANSWERS_FILE}`; it goes in the zip.\n"
    return f"{sheet.rstrip()}\n\n{instructions}"


def answers_form(assignment: Assignment) -> str:
    questions = [f"## {name}\n\n{text}\n\n{NO_ANSWER}\n" for name, text in _prompts(assignment)]
    heading = (
        f"# {assignment.settings.title}: written questions\n\n"
        "Write each answer below its question, and leave the headings as they are.\n"
    )
    return "\n".join([heading, *questions])


def _prompts(assignment: Assignment) -> list[tuple[str, str]]:
    prompts = []
    for name, question in assignment.settings.questions.items():
        worth = f"({points(question.points)} point{'s' * (question.points != 1)})"
        lines = [*question.prompt.strip().splitlines(), "", worth]
        prompts.append((name, "\n".join(f"> {line}".rstrip() for line in lines)))
    return prompts


def sheet_html(assignment: Assignment, files: Mapping[str, bytes]) -> str:
    """With the written questions, and with the figures among `files` inside it."""
    parts = [sheet_with_instructions(assignment)]
    if prompts := _prompts(assignment):
        parts += [f"## Written questions\n\nAnswer these in `{ANSWERS_FILE}`."]
        parts += [f"### `{name}`\n\n{text}" for name, text in prompts]
    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse("\n\n".join(parts))
    for image in (each for token in tokens for each in token.children or ()):
        source = str(image.attrs.get("src", ""))
        if image.type != "image" or source.startswith("data:"):
            continue
        name = posixpath.normpath(unquote(source))
        if name not in files:
            raise InputError(
                f"{assignment.folder / SHEET_FILE}: the figure {source} is not in "
                f"{assignment.folder}. Put it there, so that the sheet works offline."
            )
        image.attrs["src"] = data_uri(name, files[name])
    body = markdown.renderer.render(tokens, markdown.options, {})
    return document(assignment.settings.title, Html(body))


def data_uri(name: str, content: bytes) -> str:
    return f"data:{mimetypes.guess_type(name)[0]};base64,{base64.b64encode(content).decode()}"
