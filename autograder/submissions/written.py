"""Find the written answers, under their headings in text files and in notebooks."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from ..home.names import NO_ANSWER
from .names import looks_stale, named_exercise, split_name, words
from .notebook import NotebookCell
from .remarks import Remarks, listed, printable
from .syntax import lines_of

_PLACEHOLDER = re.compile(rf"[*_`]{{0,3}}{NO_ANSWER}[*_`]{{0,3}}")
_LONGEST_HEADING = 200


class Answer(NamedTuple):
    question: str
    text: str
    """Empty if the question was left as it was handed out."""
    path: str


def in_file(path: str, data: bytes, questions: Sequence[str]) -> list[Answer]:
    if not (questions and data):
        return []
    from bs4.dammit import UnicodeDammit  # slow to import

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return in_text(path, text or "", questions)


def in_text(path: str, text: str, questions: Sequence[str]) -> list[Answer]:
    """A section runs to the next question's heading: any other heading is the student's own."""
    if "\0" in text:  # not text at all
        return []
    spellings = _spellings(questions)
    sections: list[tuple[str, list[str]]] = []
    for line in lines_of(text):
        if question := _heading(line, spellings):
            sections.append((question, []))
        elif sections:
            sections[-1][1].append(line)
    return [Answer(question, _without_prompt(lines), path) for question, lines in sections]


def in_notebook(
    path: str, cells: Sequence[NotebookCell], questions: Sequence[str]
) -> Iterator[Answer]:
    spellings = _spellings(questions)
    open_question = None
    for cell in cells:
        lines = lines_of(cell.text.strip())
        if cell.kind == "code":
            open_question = None
        elif _heading(lines[0], spellings):
            answers = in_text(path, cell.text, questions)
            yield from answers
            open_question = answers[-1].question if answers else None
        elif cell.grade_id in questions:
            open_question = cell.grade_id
            yield Answer(open_question, _without_prompt(lines), path)
        elif cell.grade_id or lines[0].startswith("#"):
            open_question = None
        elif open_question:
            # Some students answer in a new cell, below the one that was meant for it.
            yield Answer(open_question, _without_prompt(lines), path)


def settle(answers: Sequence[Answer], remarks: Remarks) -> dict[str, str]:
    """One text for each question. Within a file, repeats are joined, so the marker sees all."""
    found: dict[str, dict[str, dict[str, None]]] = {}
    for question, text, path in answers:
        if text:
            found.setdefault(question, {}).setdefault(path, {})[text] = None
    written = {}
    for question, by_path in found.items():
        # The handout's README may have the same headings, so it is a last resort.
        own = [path for path in by_path if split_name(path).stem.lower() != "readme"]
        best, *others = sorted(own or by_path, key=_rank)
        written[question] = "\n\n".join(by_path[best])
        if rivals := [path for path in others if by_path[path] != by_path[best]]:
            remarks.flags.append(
                f"{question} has differing answers. Took {printable(best)}, not {listed(rivals)}: "
                "backups lose; then the name closest to answers.md wins."
            )
            for path in rivals:
                remarks.skip(f"{question} in {path}", "another file answers it too")
    return written


def _rank(path: str) -> tuple[bool, bool, bool, int, str]:
    stem = split_name(path).stem
    unrelated = named_exercise(stem, ["answers"])[0] is None
    return looks_stale(path), stem != "answers", unrelated, path.count("/"), path


def _spellings(questions: Sequence[str]) -> dict[str, str]:
    return {"".join(words(question)): question for question in questions}


def _heading(line: str, spellings: dict[str, str]) -> str | None:
    """`## Max bias`, `**max_bias**`, `max-bias:` and `### 2. max_bias (5 points)` all count."""
    line = line.strip()
    if len(line) > _LONGEST_HEADING or not line or line.startswith((">", "- ", "* ")):
        return None
    whole = "".join(words(line))
    if not line.startswith(("#", "**")):
        # Without any markup, a sentence of one word is not a heading.
        return None if line.endswith(".") else spellings.get(whole)
    title = re.sub(r"(?i)^[#*\s]*(?:(?:question|q)\s*\d*[.:)\s]|\d+[.:)])?", "", line)
    title = re.split(r"[(\[:]| [-–—] ", title)[0]
    return spellings.get(whole) or spellings.get("".join(words(title)))


def _without_prompt(lines: list[str]) -> str:
    rest = list(dropwhile(lambda line: not line.strip(), lines))
    prompt = list(takewhile(lambda line: line.lstrip().startswith(">"), rest))
    text = _PLACEHOLDER.sub("", "\n".join(rest[len(prompt) :])).strip()
    return text if text.strip("-_* \n") else ""
