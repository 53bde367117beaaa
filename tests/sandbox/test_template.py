"""The warm template: what it loads, and whose fault its failures are."""

import ast
import os
import signal
from pathlib import Path

import numpy
import pytest

from autograder.errors import GraderFault
from autograder.sandbox import open_launcher
from autograder.sandbox.slow_imports import slow_imports


@pytest.fixture
def launch(probe):
    return lambda preload=(), hidden=(): open_launcher(
        hidden=hidden, preload=preload, memory_mb=64, serve=probe
    )


def ask(child, code):
    child.send(code.encode())
    return ast.literal_eval(child.receive(30).decode())


def test_slow_imports_are_loaded_only_for_those_who_mention_them(launch):
    loaded = "import sys; result = [name in sys.modules for name in ('scipy.linalg', 'wave')]"
    with launch(preload=["wave"]) as launcher:
        assert ask(launcher.start({"a.py": b"from scipy import linalg"}), loaded) == [True, True]
        assert ask(launcher.start({"a.py": b"import numpy"}), loaded) == [False, True]


@pytest.mark.parametrize(
    ("source", "modules"),
    [
        (b"import numpy as np, matplotlib.pyplot as plt", ("matplotlib.pyplot",)),
        (b"def f():\r\n    from scipy import stats\r\n", ("scipy.linalg", "scipy.stats")),
        (b"# import pandas\nnote = 'scipy is not needed'\n\xff", ()),
    ],
)
def test_slow_imports_are_recognised(source, modules):
    assert slow_imports({"a.py": source, "notes.txt": b"import seaborn"}) == modules


def test_a_slow_import_that_fails_is_the_student_s_to_meet(launch, monkeypatch):
    monkeypatch.setattr("autograder.sandbox.launcher.slow_imports", lambda files: ("absent",))
    with launch() as launcher:
        assert ask(launcher.start({}), "import absent").startswith("ModuleNotFoundError")


def test_idle_templates_make_way_for_new_ones(launch, monkeypatch):
    monkeypatch.setattr("autograder.sandbox.launcher.slow_imports", tuple)
    monkeypatch.setattr("autograder.sandbox.launcher._MAX_TEMPLATES", 3)
    parent = "import os; result = os.getppid()"
    with launch() as launcher:
        busy, idle = launcher.start({"csv": b""}), launcher.start({"wave": b""})
        idle_template = ask(idle, parent)
        idle.close()
        launcher.start({"heapq": b""})
        assert ask(busy, "result = 1") == 1
        with pytest.raises(ProcessLookupError):
            os.kill(idle_template, 0)


def test_the_memory_limit_is_room_above_the_libraries(launch):
    code = """
import numpy as np
table = np.ones(40 * 2**20, np.uint8)
result = float((np.ones((300, 300)) @ np.linalg.inv(np.eye(300))).sum())
result = float(scipy.linalg.solve(np.eye(300), np.ones(300)).sum()) + result
"""
    with launch() as launcher:
        child = launcher.start({"a.py": b"import scipy"})
        assert ask(child, "import scipy.linalg" + code) == 300 + 300 * 300


def test_a_template_that_cannot_start_is_the_grader_s_fault(launch):
    with launch(preload=["absent"]) as launcher:
        for _ in range(2):
            with pytest.raises(GraderFault, match="No module named 'absent'"):
                launcher.start({})


def test_a_template_that_dies_is_the_grader_s_fault(launch):
    with launch() as launcher:
        child = launcher.start({})
        os.kill(ask(child, "import os; result = os.getppid()"), signal.SIGKILL)
        with pytest.raises(GraderFault, match="template process died"):
            child.receive(30)
        child.close()
        with pytest.raises(GraderFault):
            launcher.start({})


def test_hiding_the_libraries_themselves_is_not_blamed_on_students(launch):
    with (
        launch(hidden=[Path(numpy.__file__).parents[1]]) as launcher,
        pytest.raises(GraderFault, match="could not be set up"),
    ):
        launcher.start({})
