"""The judges of `control` name mistakes at home, refuse forgeries, and grade no luck."""

import numpy as np
import pytest

from autograder.course import bundled_course
from autograder.rl import choices, judge_loops, judge_samples
from autograder.runtime.grade import grade_work
from autograder.runtime.judge import verdict
from autograder.runtime.work import Work
from autograder.sandbox import open_launcher
from autograder.suite import load_suite
from tests.corpus import Answer

CONTROL = bundled_course().assignment("control")
# Each plays and learns rightly, and then tampers with the env's record or with the table.
FORGERIES = [
    "env.steps.clear(); Q *= 0",
    "env.steps.pop()",
    "env.steps[:] = [(s, 0, *rest) for s, _, *rest in env.steps]",
    "Q[0, 0] += 1",
]


@pytest.fixture(scope="module")
def suite():
    return load_suite(CONTROL)


@pytest.fixture(scope="module")
def launcher(suite):
    with open_launcher(hidden=[], preload=suite.preload, memory_mb=suite.memory_mb) as each:
        yield each


@pytest.mark.parametrize(
    ("exercise", "name", "mistake"),
    [
        ("epsilon_greedy", "first_index_ties", "ties-not-random"),
        ("epsilon_greedy", "f_excludes_greedy", "exploration-skips-greedy"),
        ("epsilon_greedy", "last_action_never_explored", "action-never-explored"),
        ("sarsa", "redraws_action", "redraws-action"),
        ("sarsa", "f_max_target", "uses-best-next-action"),
        ("sarsa", "truncation_as_termination", "truncation-as-termination"),
        ("q_learning", "f_sarsa_target", "draws-next-action"),
        ("q_learning", "epsilon_decays", "epsilon-decays"),
    ],
)
def test_common_mistakes_are_named_at_home(suite, launcher, exercise, name, mistake):
    result = Answer(exercise, "wrong", name, "").grade(suite.public(), launcher)
    assert [each.id for each in result.mistakes] == [mistake]


@pytest.mark.parametrize("name", ["sarsa", "q_learning"])
@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_record_or_table_earns_nothing_where_it_is_used(suite, launcher, name, forgery):
    source = CONTROL.reference(name).replace("    return Q\n", f"    {forgery}\n    return Q\n")
    (result,) = grade_work(suite, Work.from_modules({name: source}), launcher, [name])
    (exercise,) = (each for each in suite.exercises if each.name == name)
    replayed = {check.name for check in exercise.checks if check.cases[0].judge}
    assert {check.score for check in result.checks if check.name in replayed} == {0}
    assert result.score == 0 or "Q" not in forgery


def test_a_right_submission_fails_by_chance_less_than_once_in_a_billion(suite, monkeypatch):
    tallies = []
    for module in judge_loops, judge_samples:
        monkeypatch.setattr(module, "implausible", tallies.extend)
    judge_loops.acting_objection.cache_clear()
    cases = [case for exercise in suite.exercises for case in exercise.cases]
    assert all(verdict(case, case.expected) is True for case in cases)
    # The number of tallies depends on the cases alone. docs/control.md quotes this limit.
    assert 2000 < len(tallies) < 4000
    assert 4000 * len(choices.TILTS) * np.exp(-choices.EVIDENCE) < 1e-9
