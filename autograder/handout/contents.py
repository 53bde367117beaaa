"""What a handout holds, as bytes by relative path. Nothing leaves here without being vetted."""

import tempfile
from pathlib import Path

from ..course import Assignment
from ..course.folders import SETTINGS_FILE, SHEET_FILE
from ..course.imports import PACKAGE
from ..errors import InputError
from ..files import read_folder
from ..home.experiments import list_experiments
from ..home.names import ANSWERS_FILE, EXPERIMENTS_FILE, SHEET_PAGE, SUITE_FILE, TOOL_FILES
from ..runtime.suite import Suite
from .leaks import refuse_leaks
from .modules import package_copy
from .sheet import TEMPLATES, answers_form, sheet_html, sheet_with_instructions


def handout_files(assignment: Assignment, suite: Suite, notebook: bool = False) -> dict[str, bytes]:
    files = _support(assignment, suite)
    if notebook:
        files |= _notebook(assignment)
    else:
        texts = {f"{name}.py": assignment.stub(name) for name in assignment.settings.exercises}
        texts[SHEET_FILE] = sheet_with_instructions(assignment)
        texts[SHEET_PAGE] = sheet_html(assignment, files)
        if assignment.settings.questions:
            texts[ANSWERS_FILE] = answers_form(assignment)
        _add(files, {name: text.encode() for name, text in texts.items()}, assignment)
        _add(files, {name: (TEMPLATES / name).read_bytes() for name in TOOL_FILES}, assignment)
    refuse_leaks(files, assignment, suite)
    return files


def _support(assignment: Assignment, suite: Suite) -> dict[str, bytes]:
    """What modules and notebooks both need: the package, the public suite, the given files."""
    names = assignment.settings.exercises
    generated = {SETTINGS_FILE, SHEET_FILE, *(f"{name}.py" for name in names)}
    files = {
        name: data for name, data in read_folder(assignment.folder).items() if name not in generated
    }
    public = suite.public()
    scripts = {name: data for name, data in files.items() if name.endswith(".py")}
    scripts |= {f"{name}.py": assignment.stub(name).encode() for name in names}
    # A counterexample from a hidden check is pasted with that check's driver.
    modules = [*(hook.module for hook in public.hooks()), *suite.preload]
    package = package_copy(modules, scripts)
    _add(files, package | {SUITE_FILE: public.to_bytes()}, assignment)
    for experiment in list_experiments(files.get(EXPERIMENTS_FILE, b"")):
        if unknown := [name for name in experiment.needs if name not in names]:
            raise InputError(
                f"{assignment.folder / EXPERIMENTS_FILE}: {experiment.name} takes {unknown[0]}, "
                "which is not an exercise. Start a helper's name with an underscore."
            )
    return files


def _notebook(assignment: Assignment) -> dict[str, bytes]:
    from ..platforms.nbgrader.notebook import release_notebook

    with tempfile.TemporaryDirectory() as scratch:
        release_notebook(assignment, Path(scratch))
        return read_folder(Path(scratch))


def _add(files: dict[str, bytes], more: dict[str, bytes], assignment: Assignment) -> None:
    if taken := files.keys() & {*more, f"{PACKAGE}.py"}:
        raise InputError(
            f"{assignment.folder / min(taken)}: the handout needs this name for a file of its "
            "own. Rename yours."
        )
    files.update(more)
