import pytest

from autograder.course import bundled_course
from tests.authoring.instructor import autograder

COURSE = bundled_course()


@pytest.mark.parametrize("name", COURSE.names)
def test_the_assignment_verifies(name):
    done = autograder("verify", name, "--course", COURSE.root)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", COURSE.names)
def test_each_exercise_has_three_other_right_answers(name):
    assignment = COURSE.assignment(name)
    for exercise in assignment.settings.exercises:
        assert len(list(assignment.solutions.glob(f"right/{exercise}/*.py"))) >= 3, exercise
