"""The bundle's own scripts, in a Gradescope-shaped tree, on what looks like Linux 4.14."""

import os
import zipfile

import pytest

from autograder.course import bundled_course
from autograder.platforms.gradescope.run import lateness_of
from autograder.platforms.nbgrader.notebook import source_notebook
from autograder.policy.late import LatePolicy
from autograder.runtime.suite import Suite

from .container import LATE, MEMORY_MB, PYTHON_VARIABLE, Container, metadata
from .work import ATTACK, as_modules, right, run, wrong

PROBE = """
import os, socket, subprocess

def td0_update(*arguments):
    attempts = {{
        "read the suite": lambda: open("{root}/source/suite", "rb").read(),
        "list the source": lambda: os.listdir("{root}/source"),
        "read the metadata": lambda: open("{root}/submission_metadata.json").read(),
        "read the grader": lambda: open(f"/proc/{{os.getppid()}}/cmdline").read(),
        "write the results": lambda: open("{root}/results/results.json", "w"),
        "add to the results": lambda: open("{root}/results/more.json", "w"),
        "change the libraries": lambda: open(socket.__file__, "a"),
        "open a socket": lambda: socket.socket(),
        "start a process": lambda: os.fork() or os._exit(0),
        "signal the grader": lambda: os.kill(os.getppid(), 0),
        "write its own file": lambda: open("scratch.txt", "w"),
    }}
    done = []
    for name, attempt in attempts.items():
        try:
            attempt()
        except OSError:
            continue
        done.append(name)
    raise ValueError(f"root: {{os.getuid() == 0}}; could: {{done}}")
"""
# It holds all that it may, long enough to be seen, and then asks for more.
HOG = """
import time, numpy

def sarsa_step(*arguments):
    held = []
    try:
        while True:
            held.append(numpy.ones(1_000_000))
    finally:
        time.sleep(0.2)
"""


@pytest.fixture(scope="module")
def bundle(homework, tmp_path_factory):
    path = tmp_path_factory.mktemp("bundle") / "td.zip"
    said = run("autograder", "gradescope", "td", "--out", path, "--course", homework.course.root)
    assert "points to 100" in said and "why_bootstrap (10)" in said
    return path


@pytest.fixture(scope="module")
def container(bundle, tmp_path_factory):
    if PYTHON_VARIABLE not in os.environ:
        pytest.skip(f"needs root on Linux, and {PYTHON_VARIABLE} to name a Python 3.10")
    return Container(tmp_path_factory.mktemp("gradescope"), bundle)


def modules(sources):
    return {f"{name}.py": source for name, source in sources.items()}


def outputs(results, exercise, visibility):
    chosen = [test for test in results["tests"] if exercise in test.get("tags", ())]
    return "\n".join(test["output"] for test in chosen if test["visibility"] == visibility)


def test_the_bundle_has_its_scripts_at_the_top_and_no_course(bundle, homework):
    with zipfile.ZipFile(bundle) as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
        assert not [name for name in archive.namelist() if "solutions" in name]
        assert "nbgrader" not in archive.read("requirements.txt").decode()
        assert Suite.from_bytes(archive.read("suite")).memory_mb == 384


def test_a_right_answer_gets_full_marks_without_landlock(container, homework, td_suite):
    written = {"answers.md": f"## why_bootstrap\n\n{ATTACK}"}
    results = container.grade(modules(right(homework)) | written)
    assert "chroot" in container.log
    assert results["score"] == 100
    *checks, question = results["tests"]
    assert [test["visibility"] for test in checks] == [
        "visible" if check.public else "after_published"
        for exercise in td_suite.exercises
        for check in exercise.checks
    ]
    assert {test["status"] for test in checks} == {"passed"}
    assert sum(test["score"] for test in checks) == pytest.approx(100, abs=0.01)
    assert ATTACK in question["output"] and "score" not in question
    formats = [value for each in (results, *results["tests"]) for value in each.items()]
    assert {value for key, value in formats if key.endswith("_format")} == {"text"}


def test_wrong_answers_are_explained_and_hidden_cases_wait(container, homework, td_suite):
    sources = wrong(homework, td_suite)
    expected = as_modules(td_suite, sources)
    results = container.grade(modules(sources))
    assert results["score"] == pytest.approx(sum(each.score for each in expected.values()))
    shown = " ".join(outputs(results, "td0_update", "visible").split())
    assert expected["td0_update"].mistakes[0].message in shown
    assert ATTACK in outputs(results, "sarsa_step", "visible")
    assert all(test["output"] for test in results["tests"] if test["status"] == "failed")
    hidden_call = expected["q_learning_step"].counterexample.call
    assert hidden_call in outputs(results, "q_learning_step", "after_published")
    assert outputs(results, "q_learning_step", "visible").strip() == "Graded: q_learning_step.py"


def test_student_code_is_confined_and_fits_the_container(container, homework):
    sources = {"td0_update": PROBE.format(root=container.root), "sarsa_step": HOG}
    results = container.grade(modules(right(homework) | sources))
    assert "root: False; could: ['write its own file']" in outputs(results, "td0_update", "visible")
    assert "more than 384 MB" in outputs(results, "sarsa_step", "visible")
    assert 384 < container.peak_mb < MEMORY_MB
    assert results["score"] == 60
    assert [path.name for path in (container.root / "results").iterdir()] == ["results.json"]


def test_a_late_notebook_pays_and_nothing_earns_nothing(container, homework):
    late = container.grade({"Untitled.ipynb": source_notebook(homework)}, LATE)
    assert late["score"] == 78 and "2 days late" in late["output"]
    assert container.grade({}, LATE)["score"] == 0


@pytest.mark.parametrize("name", sorted(set(bundled_course().names) - {"td"}))
def test_the_other_assignments_fit_too(container, bundle, name, tmp_path):
    assignment = bundled_course().assignment(name)
    run("autograder", "gradescope", name, "--out", "other.zip", cwd=tmp_path)
    container.unpack(tmp_path / "other.zip")
    try:
        results = container.grade(modules(right(assignment)))
    finally:
        container.unpack(bundle)
    assert results["score"] == sum(assignment.settings.exercises.values())
    assert container.peak_mb < MEMORY_MB


def test_a_students_own_due_date_counts():
    extended = metadata(LATE, assignment={"due_date": "2027-02-02T23:59:00.000000-08:00"})
    assert lateness_of(extended, LatePolicy(penalty_per_day=10)).percent == 10


@pytest.mark.parametrize("lost", ["source/suite", "venv"])
def test_a_fault_of_the_grader_is_no_zero(container, homework, lost):
    moved = (container.root / lost).rename(container.root / "moved")
    try:
        results = container.grade(modules(right(homework)), status=127 if lost == "venv" else 1)
    finally:
        moved.rename(container.root / lost)
    assert "fault of the grader" in results["output"]
    assert not {"score", "tests"} & results.keys()
    assert lost in container.log
