"""The labelled answers in tests/answers. They are model-written and model-labelled."""

import csv
from pathlib import Path
from typing import NamedTuple

from autograder.runtime.grade import grade_work
from autograder.runtime.work import Work

FOLDER = Path(__file__).parent / "answers"


class Answer(NamedTuple):
    exercise: str
    verdict: str
    name: str
    mistake: str

    def __str__(self):
        return f"{self.exercise}/{self.verdict}/{self.name}"

    @property
    def source(self):
        return (FOLDER / f"{self}.py").read_text(encoding="utf-8")

    def grade(self, suite, launcher):
        work = Work.from_modules({self.exercise: self.source})
        return grade_work(suite, work, launcher, [self.exercise])[0]


def answers(exercises):
    with (FOLDER / "labels.csv").open(encoding="utf-8", newline="") as labels:
        return [Answer(**row) for row in csv.DictReader(labels) if row["exercise"] in exercises]
