"""`pytest` in a real handout, and the check of a live function that notebooks use."""

import sys
from types import ModuleType

import pytest

from autograder.home.in_process import check_live
from autograder.runtime.diagnose import KEEPS_STATE
from tests.corpus import answers

NO_MASK = ("0.0 if terminated else ", "")


def test_pytest_passes_right_answers_from_any_folder(home):
    home.solve()
    done = home.python("-m", "pytest", home.folder, cwd=home.folder.parent)
    assert done.returncode == 0 and "5 passed" in done.stdout


def test_a_virtual_environment_inside_the_handout_is_not_taken_for_student_code(home):
    (home.folder / "venv").symlink_to(home.numpy_alone)
    home.solve("td0_update", edit=("    return V", "    import numpy.fft\n    return V"))
    done = home.python("-m", "pytest", "-k", "td0_update", PYTHONPATH=str(home.folder / "venv"))
    assert "1 passed" in done.stdout


def test_pytest_explains_each_kind_of_failure(home):
    home.solve("td0_update", edit=NO_MASK)
    home.write("sarsa_step.py", "def sarsa_step(:\n")
    home.write("batch_td.py", "def batch_td(*arguments):\n    while True:\n        pass\n")
    (home.folder / "q_learning_step.py").unlink()
    done = home.python("-m", "pytest")
    assert done.returncode == 1 and "5 failed" in done.stdout
    for said in ("episode has ended", "SyntaxError", "timed out", "missing", "not attempted"):
        assert said in done.stdout


@pytest.mark.parametrize(
    "edit", [NO_MASK, ("    return V", "    return np.linalg.inv(V)")], ids=["wrong", "raises"]
)
def test_pdb_stops_in_the_students_function_with_its_variables(home, edit):
    home.solve("td0_update", edit=edit)
    typed = "p 'seen', sorted(locals())\nq\n"
    done = home.python("-m", "pytest", "--pdb", "-k", "td0_update", typed=typed)
    assert ")td0_update()" in done.stdout
    assert "'target'" in done.stdout.partition("('seen', ")[2]


def test_time_at_a_breakpoint_is_not_a_timeout(home):
    stop_once = "    if not stops:\n        stops.append(1)\n        breakpoint()\n    return V"
    source = home.td.reference("td0_update").replace("    return V", stop_once)
    home.write("td0_update.py", f"stops = []\n{source}")
    typed = "import time; time.sleep(3)\nc\n"
    done = home.python("-m", "pytest", "-k", "td0_update", typed=typed)
    assert "(Pdb)" in done.stdout and "1 passed" in done.stdout and "OutOfTime" not in done.stdout


def test_pytest_recognises_state_kept_between_calls(home):
    counting = "    calls.append(1)\n    return V + (len(calls) > 1)"
    source = home.td.reference("td0_update").replace("    return V", counting)
    home.write("td0_update.py", f"calls = []\n{source}")
    assert "only after earlier calls" in home.python("-m", "pytest", "-k", "td0_update").stdout


def test_a_live_function_is_checked_against_the_handouts_suite(home):
    script = (
        "from autograder.home import check_function\n"
        "def mine(*arguments):\n    print('hello')\n    return 1 / 0\n"
        "result = check_function(mine, 'td0_update')\n"
        "print(result.status, result.printed.split()[0], result.traceback)"
    )
    home.write("cell.py", script)
    printed = home.python("cell.py").stdout
    assert printed.startswith('crashed hello File "your code", line 4') and "1 / 0" in printed


def test_in_process_diagnoses_equal_those_from_a_child(td_suite, td_launcher, monkeypatch):
    public, compared = td_suite.public(), 0
    for answer in answers(["sarsa_step"]):
        expected = answer.grade(public, td_launcher)
        # A live function cannot be loaded afresh, which is what proves that it keeps state.
        fresh = KEEPS_STATE not in expected.mistakes
        if expected.status in ("passed", "failed") and fresh and not expected.notes:
            monkeypatch.setitem(sys.modules, "cell", ModuleType("cell"))  # Dataclasses look it up.
            names = vars(sys.modules["cell"])
            exec(answer.source, names)
            result = check_live(public, names[answer.exercise], answer.exercise)
            assert (result.status, result.score) == (expected.status, expected.score), answer
            assert result.mistakes == expected.mistakes, answer
            compared += 1
    assert compared > 10
