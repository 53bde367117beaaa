"""The bundle's own scripts, in a Gradescope-shaped tree, on what looks like Linux 4.14."""

import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from autograder.platforms.gradescope.run import lateness_of
from autograder.policy.late import LatePolicy
from autograder.runtime.suite import Suite

from .work import ATTACK, as_modules, right, run, wrong

DUE = "2027-02-01T23:59:00.000000-08:00"
ON_TIME, LATE = "2027-02-01T23:59:40.123456-08:00", "2027-02-03T08:00:00.000000-08:00"
OLD_KERNEL = """
import os, sys
from tests.sandbox.host import pretend_to_be_an_old_kernel
pretend_to_be_an_old_kernel()
del os.environ["PYTHONPATH"]
os.execv(sys.argv[1], sys.argv[1:])
"""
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


def metadata(created_at, **own):
    user = {"id": 1, "name": "Mira Quill", "email": "mquill@example.edu", **own}
    return {"created_at": created_at, "assignment": {"due_date": DUE}, "users": [user]}


@pytest.fixture(scope="module")
def bundle(homework, tmp_path_factory):
    path = tmp_path_factory.mktemp("bundle") / "td.zip"
    said = run("autograder", "gradescope", "td", "--out", path, "--course", homework.course.root)
    assert "points to 100" in said and "why_bootstrap (10)" in said
    return path


class Container:
    def __init__(self, root, bundle):
        self.root = root
        with zipfile.ZipFile(bundle) as archive:
            archive.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        python = os.environ.get("AUTOGRADER_TEST_PYTHON310") or sys.executable
        (root / "bin").mkdir()
        # A test must not install anything on the machine, so apt-get fails.
        for name, line in (
            ("python3", f'exec "{shutil.which(python)}" "$@"'),
            ("apt-get", "false"),
        ):
            (root / "bin" / name).write_text(f"#!/bin/sh\n{line}\n")
            (root / "bin" / name).chmod(0o755)
        self.env = {"AUTOGRADER_ROOT": str(root), "PATH": f"{root / 'bin'}:{os.environ['PATH']}"}
        run("bash", root / "source/setup.sh", cwd=root, env=self.env)

    def grade(self, files, created_at=ON_TIME, status=0):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, text in files.items():
            (self.root / "submission" / name).write_text(text)
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata(created_at)))
        command = (sys.executable, "-c", OLD_KERNEL, self.root / "run_autograder")
        checkout = {"PYTHONPATH": str(Path(__file__).parents[2])}
        self.log = run(*command, cwd=self.root, env=self.env | checkout, status=status)
        return json.loads((self.root / "results/results.json").read_text())


@pytest.fixture(scope="module")
def container(bundle, tmp_path_factory):
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("Gradescope starts the grader as root on Linux")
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
        assert "hypothesis" not in archive.read("requirements.txt").decode()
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
    hog = "import numpy\ndef sarsa_step(*arguments):\n    return numpy.ones(60_000_000)\n"
    sources = {"td0_update": PROBE.format(root=container.root), "sarsa_step": hog}
    results = container.grade(modules(right(homework) | sources))
    assert "root: False; could: ['write its own file']" in outputs(results, "td0_update", "visible")
    assert "more than 384 MB" in outputs(results, "sarsa_step", "visible")
    assert results["score"] == 60
    assert [path.name for path in (container.root / "results").iterdir()] == ["results.json"]


def test_late_work_pays_and_nothing_earns_nothing(container, homework):
    late = container.grade(modules(right(homework)), LATE)
    assert late["score"] == 78 and "2 days late" in late["output"]
    assert container.grade({}, LATE)["score"] == 0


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
