"""Notebooks as plain JSON, with nbgrader's metadata. nbformat's checks would slow a class down."""

import json
from collections.abc import Sequence
from typing import Any

from ...submissions.notebook import NOT_AN_ANSWER

Cell = dict[str, Any]


def check_id(exercise: str) -> str:
    return f"check_{exercise}"


def text_cell(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str) -> Cell:
    return text_cell(source) | {"cell_type": "code", "execution_count": None, "outputs": []}


def answer_cell(exercise: str, source: str) -> Cell:
    """It has a comment, and no score."""
    return _marked(code_cell(source), exercise, solution=True)


def check_cell(exercise: str, points: float) -> Cell:
    """It has a score, and no comment."""
    cell = _calling("check", exercise)
    return _marked(cell, check_id(exercise), grade=True, locked=True, points=points)


def experiment_cell(name: str) -> Cell:
    return _marked(_calling("experiment", name), f"experiment_{name}", locked=True)


def question_cell(question: str, source: str, points: float) -> Cell:
    return _marked(text_cell(source), question, grade=True, solution=True, points=points)


def _calling(function: str, name: str) -> Cell:
    """It works alone, and takes no name that a student might use."""
    call = f'autograder.notebook.{function}("{name}", globals())'
    return code_cell(f"{NOT_AN_ANSWER}\nimport autograder.notebook\n{call}")


def _marked(cell: Cell, grade_id: str, **marks: float) -> Cell:
    plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False, "task": False}
    return cell | {"metadata": {"nbgrader": {**plain, "grade_id": grade_id, **marks}}}


def notebook_json(cells: Sequence[Cell]) -> str:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return json.dumps(
        {
            "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)],
            "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
    )
