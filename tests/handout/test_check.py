"""`python check.py` in a real handout."""

import copy
import pickle
import zipfile

import numpy as np
import pytest

from autograder.runtime.child import invoke
from autograder.runtime.grade import grade_work
from autograder.runtime.work import Work

NO_MASK = ("0.0 if terminated else ", "")
ENDLESS = "def batch_td(*arguments):\n    while True:\n        pass\n"


def test_right_answers_pass_and_hidden_points_are_stated(home, td_suite):
    home.solve()
    done = home.check()
    checks = [check for exercise in td_suite.exercises for check in exercise.checks]
    hidden = round(sum(check.points for check in checks if not check.public), 2)
    assert done.returncode == 0, done.stdout
    assert "Passed 5 of 5" in done.stdout and f"Hidden checks hold {hidden:g} more" in done.stdout


def test_stubs_fail(home):
    done = home.check()
    assert done.returncode == 1 and done.stdout.count("not attempted") == 5


@pytest.mark.parametrize("name", ["td0_update", "./td0_update.py", ".\\td0_update.py"])
def test_only_the_named_exercise_counts(home, name):
    home.solve("td0_update")
    done = home.check(name)
    assert done.returncode == 0 and "sarsa_step" not in done.stdout


def test_an_unknown_exercise_lists_the_real_ones(home):
    done = home.check("td0")
    assert done.returncode == 2 and "td0_update, sarsa_step" in done.stdout


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_the_diagnosis_is_readable_without_greek(home, encoding):
    home.solve("td0_update", edit=NO_MASK)
    done = home.check("td0_update", encoding=encoding)
    assert done.returncode == 1
    assert "You add gamma" in done.stdout and "V(s')" in done.stdout and "?" not in done.stdout


def test_an_endless_loop_costs_only_its_exercise(home):
    home.solve()
    home.write("batch_td.py", ENDLESS)
    done = home.check()
    assert done.returncode == 1
    assert "batch_td: timed out" in done.stdout and "Passed 4 of 5" in done.stdout


def test_without_fork_as_on_windows_and_macos(home):
    home.solve()
    home.solve("td0_update", edit=NO_MASK)
    script = (
        "import runpy; from autograder.runtime.local import LocalLauncher as L;"
        "L.__init__.__kwdefaults__['fork'] = False; runpy.run_path('check.py', run_name='__main__')"
    )
    done = home.python("-c", script)
    assert "episode has ended" in done.stdout and "Passed 4 of 5" in done.stdout


def test_stray_files_and_stray_code_do_no_harm(home):
    home.solve()
    home.write("shutil.py", "raise SystemExit('my own file')")
    home.solve("td0_update", edit=("    ### END SOLUTION", "input()\nassert False"))
    done = home.check()
    assert done.returncode == 0 and "was skipped" in done.stdout


def test_a_damaged_handout_says_what_to_do(home):
    home.write("autograder/public.suite", "oops")
    done = home.check()
    assert done.returncode == 2 and "from a fresh handout" in done.stdout


def test_without_numpy_it_says_what_to_install(home):
    done = home.python("-S", "check.py", PYTHONPATH="")
    assert done.returncode == 1 and "pip install numpy" in done.stdout


def test_the_page_has_the_diagnosis_and_pictures(home):
    home.solve("td0_update", edit=NO_MASK)
    assert home.check("--html").returncode == 1
    page = (home.folder / "feedback.html").read_text(encoding="utf-8")
    assert "episode has ended" in page and "<svg" in page and "not a grade" in page


def test_the_zip_holds_the_students_files_and_earns_full_marks(home, td_suite, td_launcher):
    home.solve()
    home.write("parts/rule.py", home.td.reference("td0_update"))
    home.write("td0_update.py", "from parts.rule import td0_update\n")
    home.write("venv/library.py", "")
    assert home.check("--zip").returncode == 0
    with zipfile.ZipFile(home.folder / "td-submission.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    entries = {name: f"{name}.py" for name in home.td.settings.exercises}
    assert files.keys() == {*entries.values(), "parts/rule.py"}
    results = grade_work(td_suite, Work(files, entries), td_launcher)
    assert sum(result.score for result in results) == 100


def test_the_zip_holds_what_the_code_names_and_warns_of_other_packages(home):
    home.solve()
    home.write("src/rule.py", home.td.reference("td0_update"))
    home.write("settings.json", '{"rule": "td0_update"}')
    home.write("notes.txt", "Not for the grader.")
    home.write(
        "td0_update.py",
        "import json, sys\nimport seaborn\nsys.path.append('src')\nimport rule\n"
        "td0_update = getattr(rule, json.load(open('settings.json'))['rule'])\n",
    )
    done = home.check("--zip")
    assert done.returncode == 0 and "You import seaborn, which" in done.stdout, done.stdout
    with zipfile.ZipFile(home.folder / "td-submission.zip") as archive:
        extra = set(archive.namelist()) - {f"{name}.py" for name in home.td.settings.exercises}
    assert extra == {"src/rule.py", "settings.json"}


def test_unfinished_work_is_packed_with_a_warning(home):
    home.solve("td0_update", edit=NO_MASK)
    home.write("answers.md", "## why\n\nYOUR ANSWER HERE\n")
    done = home.check("--zip")
    assert "Not written yet: sarsa_step" in done.stdout and "in one place" in done.stdout
    assert done.returncode == 1 and (home.folder / "td-submission.zip").exists()


@pytest.mark.parametrize("broken", ["def batch_td(:\n", "def batchtd():\n    pass\n"])
def test_no_zip_while_a_file_does_not_load(home, broken):
    home.write("batch_td.py", broken)
    done = home.check("--zip")
    assert done.returncode == 2 and "No zip was written" in done.stdout
    assert not list(home.folder.glob("*.zip"))


HARD_CODER = """
import pickle
import numpy as np
KNOWN = pickle.loads({known!r})

def {name}(*arguments):
    return KNOWN[repr([a.tolist() if isinstance(a, np.ndarray) else a for a in arguments])]
"""


def test_hard_coding_passes_at_home_and_earns_under_a_quarter(home, td_suite, td_launcher):
    sources = {}
    for exercise in td_suite.public().exercises:
        known, reference = {}, {}
        exec(home.td.reference(exercise.name), reference)

        def record(*arguments, known=known, function=reference[exercise.name]):
            key = repr([a.tolist() if isinstance(a, np.ndarray) else a for a in arguments])
            known[key] = function(*arguments).tolist()
            return known[key]

        for case in exercise.cases:
            invoke(record, case.driver, copy.deepcopy(case.args))
        sources[exercise.name] = HARD_CODER.format(known=pickle.dumps(known), name=exercise.name)
        home.write(f"{exercise.name}.py", sources[exercise.name])
    done = home.check()
    assert done.returncode == 0, done.stdout
    results = grade_work(td_suite, Work.from_modules(sources), td_launcher)
    assert sum(result.score for result in results) < 25
