"""Whatever one exercise does, it costs that exercise alone and is described for what it is."""

from contextlib import closing
from dataclasses import replace
from textwrap import dedent, indent

import pytest

from autograder.runtime.run import Runner
from autograder.runtime.work import Work

MISBEHAVIOUR = {
    "endless loop": ("while True: pass", "timeout", "still running at line 4"),
    "loop that swallows everything": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "timeout",
        "loop",
    ),
    "endless sleep": ("time.sleep(10**6)", "timeout", "asleep or waiting at line 4"),
    "memory bomb": ("hoard = [bytes(2**28) for _ in range(999)]", "out_of_memory", "memory"),
    "array bomb": ("np.ones(10**11)", "out_of_memory", "memory"),
    "output flood": ("while True: print('x' * 9999)", "timeout", "printing without end"),
    "sys.exit": ("sys.exit(0)", "crashed", "sys.exit"),
    "os._exit": ("os._exit(0)", "crashed", "os._exit"),
    "segfault": ("ctypes.string_at(0)", "crashed", "egmentation"),
    "recursion": ("return sarsa_step(Q, *rest)", "crashed", "recursed too deeply"),
    "syntax error": ("return Q +", "crashed", "SyntaxError"),
    "NaN": ("return Q * np.nan", "failed", "NaN"),
    "wrong shape": ("return np.append(Q, 0)", "failed", "wrong shape"),
    "huge array": ("return np.zeros(10**7)", "failed", "far larger"),
    "huge list": ("return [[0.0] * 1000] * 10**5", "failed", "far larger"),
    "huge number": ("return 10**9999", "failed", "far larger"),
    "list that holds itself": ("a = []; a.append(a); return a", "failed", "far larger"),
    "equals everything": (
        "class Yes:\n    def __eq__(self, other): return True\nreturn Yes()",
        "failed",
        "an object of type Yes",
    ),
    "numbers as text": ("return Q.astype(str).tolist()", "failed", "not a table of numbers"),
    "patched NumPy": (
        "np.allclose = np.array_equal = lambda *a, **k: True\n"
        "np.zeros = np.eye = np.maximum = None\nreturn Q",
        "failed",
        "checks failed",
    ),
    "garbage on every descriptor": (
        "for fd in range(256):\n    try: os.write(fd, b'garbage' * 99)\n    except OSError: pass",
        "crashed",
        "descriptor",
    ),
    "closed descriptors": ("os.closerange(0, 256)", "crashed", ""),
    "exception that cannot be shown": (
        "class Odd(Exception):\n    def __str__(self): raise ValueError\nraise Odd",
        "crashed",
        "Odd",
    ),
}


def sarsa_that(body):
    header = "import ctypes, os, sys, time\nimport numpy as np\ndef sarsa_step(Q, *rest):\n"
    return header + indent(dedent(body), "    ") + "\n"


@pytest.mark.parametrize(("body", "status", "words"), MISBEHAVIOUR.values(), ids=MISBEHAVIOUR)
def test_costs_one_exercise_and_says_why(grade, body, status, words):
    results = grade(seconds=1 if status == "timeout" else None, sarsa_step=sarsa_that(body))
    result = results.pop("sarsa_step")
    assert (result.status, result.score) == (status, 0)
    assert words in result.message
    assert [other.score for other in results.values()] == [20] * 4


@pytest.mark.parametrize(
    "damage",
    [
        "np.zeros = np.linalg.solve = None",
        "import builtins; builtins.max = min",
        "np.seterr(all='raise'); sys.setrecursionlimit(60)",
        "sys.stdout.close()",
        "[os.remove(name) for name in os.listdir('.') if name.endswith('.py')]",
        "os.chdir('/')",
    ],
)
def test_a_right_answer_that_spoils_its_process_costs_nothing(grade, td, damage):
    source = f"{td.reference('td0_update')}\nimport os, sys\n{damage}\n"
    assert {result.status for result in grade(td0_update=source).values()} == {"passed"}


def test_a_hang_costs_only_the_checks_that_it_hits(grade, td):
    source = td.reference("td0_update").replace(
        "    ### BEGIN SOLUTION", "    while len(V) > 100: pass"
    )
    result = grade(seconds=1, td0_update=source)["td0_update"]
    stopped = {check.name for check in result.checks if check.status != "passed"}
    assert (result.status, stopped) == ("timeout", {"corners", "generated_corners"})
    assert 15 < result.score < 20
    assert result.counterexample.got == "no result in time"


def test_printing_and_warnings_are_free_and_what_is_kept_is_bounded(grade, td):
    noise = "    print('é\\x1b[2J' * 500); import warnings; warnings.warn('hm'); np.float64(1) / 0"
    result = grade(td0_update=td.reference("td0_update").replace("    ### BEGIN SOLUTION", noise))
    printed = result["td0_update"].printed
    assert result["td0_update"].status == "passed"
    assert printed.startswith("é?[2J") and len(printed) <= 2000


def test_hidden_inputs_cannot_be_printed_into_the_feedback(grade, td, td_suite):
    public_calls = 1 + sum(
        len(case.args[1]) if case.driver else 1
        for check in td_suite.exercises[1].checks
        if check.public
        for case in check.cases
    )
    spy = f"    calls.append(0)\n    if len(calls) >= {public_calls}: print(Q)"
    source = td.reference("sarsa_step").replace("    ### BEGIN SOLUTION", spy) + "calls = []\n"
    result = grade(sarsa_step=source)["sarsa_step"]
    assert (result.status, result.printed) == ("passed", "")


@pytest.mark.parametrize(("patience", "status"), [(1, "timeout"), (20, "passed")])
def test_a_check_can_ask_for_more_time(td, td_suite, td_launcher, patience, status):
    exercise = td_suite.exercises[0]
    check = replace(exercise.checks[0], patience=patience)
    suite = replace(td_suite, seconds=0.2)
    slow = (
        f"{td.reference('td0_update')}\n"
        "import time\n"
        "def td0_update(*args, right=td0_update, naps=[0.1] * 8):\n"
        "    while naps:\n"
        "        time.sleep(naps.pop())\n"
        "    return right(*args)\n"
    )
    with closing(Runner(suite, Work.from_modules({"td0_update": slow}), td_launcher)) as runner:
        (run,) = runner.run("td0_update", [check]).runs
    assert (run.stopped.status if run.stopped else "passed") == status
