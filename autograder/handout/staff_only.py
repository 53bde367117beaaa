"""What a handout must not hold, in a form that is recognised after a rewrite."""

import ast
import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..course import Assignment
from ..course.settings import read_text
from ..course.stubs import BEGIN, END
from ..runtime.show import source
from ..runtime.suite import Suite

_REGION = re.compile(rf"^[ \t]*{BEGIN}[ \t]*$(.*?)^[ \t]*{END}", re.MULTILINE | re.DOTALL)
_COMMENT = re.compile(r"#.*")
# Without the marks that start the lines of comments, quotations and doctests.
_MARGIN = re.compile(r"^(?:[ \t]*(?:#+|>+|\.\.\.))+", re.MULTILINE)
_TOKEN = re.compile(r"\w+|[^\w\s#'\"`;\\]")
_RUN = 6
_SHAPE_RUN = 16
_DISTINCTIVE_CALL, _ENOUGH_OF_A_CALL = 50, 2000
_DISTINCTIVE = 25
"""So many tokens are not the same by chance."""


@dataclass(frozen=True)
class Passage:
    """Code or prose as tokens, so that layout, quotes and comment marks make no difference."""

    tokens: Sequence[str]

    @classmethod
    def of(cls, text: str) -> "Passage":
        return cls(_TOKEN.findall(_MARGIN.sub("", text)))

    @cached_property
    def spaced(self) -> str:
        return " ".join(self.tokens)

    @cached_property
    def runs(self) -> set[tuple[str, ...]]:
        return _runs(self.tokens, _RUN)

    @cached_property
    def shapes(self) -> set[tuple[str, ...]]:
        """Longer runs in which all names are alike, to see through renaming."""
        shape = ["_" if t.isidentifier() and not keyword.iskeyword(t) else t for t in self.tokens]
        return _runs(shape, _SHAPE_RUN)


def _runs(tokens: Sequence[str], length: int) -> set[tuple[str, ...]]:
    return set(zip(*(tokens[start:] for start in range(length)), strict=False))


@dataclass(frozen=True)
class Secret:
    description: str
    passage: Passage
    share: float
    """How much of it must be found."""
    even_renamed: bool = False
    only_in_course_files: bool = False

    def is_in(self, text: Passage) -> bool:
        if self.share == 1:
            start = tuple(self.passage.tokens[:_RUN])
            return start in text.runs and self.passage.spaced in text.spaced
        runs, shapes = self.passage.runs, self.even_renamed and self.passage.shapes
        if runs and len(runs & text.runs) >= self.share * len(runs):
            return True
        return bool(shapes and len(shapes & text.shapes) >= 0.9 * len(shapes))


def secrets_of(assignment: Assignment, suite: Suite) -> list[Secret]:
    secrets = [*_rubric(assignment), *_staff_code(assignment), *_hidden_cases(suite)]
    for name in assignment.course.names:
        secrets += _solutions(assignment.solutions.with_name(name), own=name == assignment.name)
    # A solution is the most telling thing to name, where several secrets are alike.
    return sorted(secrets, key=lambda secret: not secret.even_renamed)


def _solutions(folder: Path, own: bool) -> Iterator[Secret]:
    """A replay judge in the package may rightly hold what another assignment asks for."""
    for path in sorted(folder.glob("*.py")):
        regions = [_COMMENT.sub("", region) for region in _REGION.findall(read_text(path))]
        for code in dict.fromkeys(["\n".join(regions), *regions]):
            passage = Passage.of(code)
            distinctive = len(passage.tokens) >= _DISTINCTIVE
            if distinctive or (own and code == "\n".join(regions)):
                yield Secret(
                    f"the solution in {path}",
                    passage,
                    share=0.7 if own and distinctive else 0.9,
                    even_renamed=distinctive and own,
                    only_in_course_files=not (own and distinctive),
                )


def _rubric(assignment: Assignment) -> Iterator[Secret]:
    for question, text in assignment.rubric().items():
        yield Secret(f"the rubric of {question}", Passage.of(text), 0.5, only_in_course_files=True)


def _hidden_cases(suite: Suite) -> Iterator[Secret]:
    public: set[str] = set()
    checks = [(exercise.name, check) for exercise in suite.exercises for check in exercise.checks]
    for name, check in sorted(checks, key=lambda each: not each[1].public):
        for case in check.cases:
            arguments = ", ".join(map(source, case.args))
            if check.public:
                public.add(arguments)
            elif arguments not in public and len(arguments) >= _DISTINCTIVE_CALL:
                passage = Passage.of(arguments[:_ENOUGH_OF_A_CALL])
                yield Secret(f"a hidden case of {name}", passage, 1, only_in_course_files=True)


def _staff_code(assignment: Assignment) -> Iterator[Secret]:
    """The functions of the mistakes, the checks and the other right answers."""
    stubs = Passage.of("\n".join(map(assignment.stub, assignment.settings.exercises)))
    for folder in (assignment.solutions, assignment.solutions.parent / "common"):
        for path in sorted(folder.rglob("*.py")):
            code = read_text(path)
            for line, body in () if BEGIN in code else _function_bodies(code):
                secret = Secret(
                    f"the code at {path}:{line}", Passage.of(body), 0.9, only_in_course_files=True
                )
                if len(secret.passage.tokens) >= _DISTINCTIVE and not secret.is_in(stubs):
                    yield secret


def _function_bodies(code: str) -> Iterator[tuple[int, str]]:
    try:
        tree = ast.parse(code)
    except SyntaxError:  # A draft that nothing imports is still not for students.
        yield 1, code
        return
    lines = code.split("\n")
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and (
            body := node.body[ast.get_docstring(node) is not None :]
        ):
            text = "\n".join(lines[body[0].lineno - 1 : node.end_lineno])
            yield node.lineno, _COMMENT.sub("", text)
