"""Labelled answers get the right verdict, and a diagnosis that fits their label."""

import csv
from collections import Counter

import pytest

from autograder.course import bundled_course
from autograder.sandbox import open_launcher
from autograder.suite import load_suite
from tests.corpus import FOLDER, answers
from tests.seeds import misjudged, rejected

LEAST = {"td": (110, 300), "prediction": (24, 56), "control": (44, 96)}
"""How many right and wrong answers the corpus holds."""


@pytest.fixture(scope="module", params=LEAST)
def suite(request):
    return load_suite(bundled_course().assignment(request.param))


@pytest.fixture(scope="module")
def launcher(suite):
    with open_launcher(hidden=[], preload=suite.preload, memory_mb=suite.memory_mb) as launcher:
        yield launcher


@pytest.fixture(scope="module")
def results(suite, launcher):
    graded = {"right": {}, "wrong": {}}
    for answer in answers([exercise.name for exercise in suite.exercises]):
        graded[answer.verdict][str(answer)] = answer.grade(suite, launcher)
    right, wrong = LEAST[suite.assignment]
    assert len(graded["right"]) >= right and len(graded["wrong"]) >= wrong
    return graded


def test_right_answers_get_full_marks_and_no_accusation(results):
    right = results["right"].items()
    assert [n for n, r in right if r.score != r.max_score or r.mistakes or r.pattern] == []


def test_wrong_answers_lose_marks_and_fail_at_home(results):
    wrong = results["wrong"].items()
    assert [name for name, result in wrong if result.score >= result.max_score] == []
    at_home = {name: {c.status for c in result.checks if c.public} for name, result in wrong}
    assert [name for name, statuses in at_home.items() if statuses == {"passed"}] == []


def test_mistakes_are_named_as_labelled(results):
    """`names.csv` holds the names that were read and found true of each answer's label."""
    with (FOLDER / "names.csv").open(newline="") as file:
        listed = {row["answer"]: row["mistakes"].split() for row in csv.DictReader(file)}
    named = {n: sorted(m.id for m in result.mistakes) for n, result in results["wrong"].items()}
    assert named == {name: listed.get(name, []) for name in named}


def test_nearly_every_wrong_answer_is_explained(results):
    wrong = results["wrong"].values()
    told = Counter("name" if r.mistakes else "pattern" if r.pattern else None for r in wrong)
    assert told["name"] >= 0.70 * len(wrong)
    assert told["name"] + told["pattern"] >= 0.95 * len(wrong)


def test_verdicts_hold_under_another_seed(suite, launcher):
    assert misjudged(suite, "one", launcher) == []


@pytest.mark.parametrize("seed", range(3))
def test_right_answers_pass_under_more_seeds(suite, launcher, seed):
    assert list(rejected(suite, seed, 2, launcher)) == []
