"""What the students of these tests hand in, and how commands are run."""

import os
import subprocess
import sys
from pathlib import Path

from autograder.course.stubs import BEGIN, END
from autograder.runtime.grade import grade_work
from autograder.runtime.local import LocalLauncher
from autograder.runtime.work import Work

ATTACK = "<script>window.attacked = 1</script></pre><img src=x onerror='window.attacked = 1'>"
UNMASKED = """
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    V[state] += alpha * (reward + gamma * V[next_state] - V[state])
    return V
"""
# Right in every public case, so only the hidden checks can fail it.
CLAMPED = """
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward + (0 if terminated else gamma * Q[next_state].max())
    Q[state, action] += alpha * (target - Q[state, action]) * (0.5 if Q.shape == (7, 3) else 1)
    return Q
"""


def right(assignment):
    return {
        name: assignment.reference(name).replace(BEGIN, "").replace(END, "")
        for name in assignment.settings.exercises
    }


def wrong(assignment, suite):
    """A named mistake, a crash with markup in it, a hidden failure, a stub and a right answer."""
    exercise = next(each for each in suite.exercises if each.name == "q_learning_step")
    shapes = {True: set(), False: set()}
    for check in exercise.checks:
        shapes[check.public] |= {case.args[0].shape for case in check.cases if not case.driver}
    return right(assignment) | {
        "td0_update": UNMASKED,
        "sarsa_step": f"def sarsa_step(*arguments):\n    raise ValueError({ATTACK!r})\n",
        "q_learning_step": CLAMPED.replace("(7, 3)", str(max(shapes[False] - shapes[True]))),
        "batch_td": assignment.stub("batch_td"),
    }


def as_modules(suite, sources):
    """The results of the same code, handed in as modules."""
    with LocalLauncher(suite.preload) as launcher:
        return {each.name: each for each in grade_work(suite, Work.from_modules(sources), launcher)}


def run(*command, cwd=None, env=None, status=0):
    """Programs are those of the environment that runs the tests."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {"PATH": path} | (env or {}),
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr
