"""Labelled answers to `td` get the right verdict, and a diagnosis that fits their label."""

import csv

import pytest

from tests.corpus import FOLDER, answers
from tests.seeds import misjudged

TD = ("td0_update", "sarsa_step", "q_learning_step", "batch_td", "certainty_equivalence")
ANSWERS = answers(TD)


@pytest.fixture(scope="module")
def results(td_suite, td_launcher):
    return {answer: answer.grade(td_suite, td_launcher) for answer in ANSWERS}


def test_right_answers_get_full_marks_and_no_accusation(results):
    right = {str(a): r for a, r in results.items() if a.verdict == "right"}
    assert len(right) >= 40
    assert {n for n, r in right.items() if r.score != 20 or r.mistakes or r.pattern} == set()


def test_wrong_answers_lose_marks_and_fail_at_home(results):
    wrong = {str(a): r for a, r in results.items() if a.verdict == "wrong"}
    assert [name for name, result in wrong.items() if result.score == 20] == []
    at_home = {n: [c.status for c in result.checks if c.public] for n, result in wrong.items()}
    assert [name for name, statuses in at_home.items() if set(statuses) == {"passed"}] == []


def test_mistakes_are_named_as_labelled(results):
    """`names.csv` holds the names that were read and found true of each answer's label."""
    with (FOLDER / "names.csv").open(newline="") as file:
        expected = {row["answer"]: row["mistakes"].split() for row in csv.DictReader(file)}
    named = {str(a): [m.id for m in result.mistakes] for a, result in results.items()}
    assert {answer: sorted(ids) for answer, ids in named.items() if ids} == expected


def test_nearly_every_wrong_answer_is_explained(results):
    wrong = [result for answer, result in results.items() if answer.verdict == "wrong"]
    assert sum(bool(result.mistakes) for result in wrong) >= 0.70 * len(wrong)
    assert sum(bool(result.mistakes or result.pattern) for result in wrong) >= 0.95 * len(wrong)


@pytest.mark.parametrize("seed", ["one", "two"])
def test_verdicts_hold_under_other_seeds(td_suite, td_launcher, seed):
    assert misjudged(td_suite, seed, td_launcher) == []
