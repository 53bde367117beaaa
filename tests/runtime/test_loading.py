"""Code outside the function costs nothing, as long as the function is defined."""

from textwrap import dedent

import pytest

STRAY = {
    "input": ("n = int(input('How many? '))", "EOFError"),
    "failing self-test": ("assert 1 == 2, 'my test'", "my test"),
    "exit": ("exit()", "failed"),
    "missing import": ("import not_installed_anywhere, math", "not_installed_anywhere"),
    "endless loop": ("while True: pass", "ran too long"),
    "endless loop that catches": (
        "while True:\n    try: 1 / 0\n    except Exception: pass",
        "ran too long",
    ),
    "endless sleep": ("import time; time.sleep(9999)", "ran too long"),
    "memory bomb": ("table = bytes(10**11)", "MemoryError"),
    "hard exit": ("import os; os._exit(3)", "only the definitions"),
    "hard exit in an assignment": ("import os; code = os._exit(3)", "only the definitions"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "only the definitions"),
    "stray return": ("return 1", "outside function"),
}


@pytest.mark.parametrize("before", [True, False])
@pytest.mark.parametrize(("stray", "note"), STRAY.values(), ids=STRAY)
def test_stray_code_is_forgiven_and_mentioned(grade, td, stray, note, before):
    parts = [stray, td.reference("batch_td")]
    result = grade(batch_td="\n".join(parts if before else reversed(parts)))["batch_td"]
    assert result.status == "passed"
    assert note in " ".join(result.notes)


RIGHT = """
def update(V, s, r, t, done, alpha, gamma):
    V[s] += alpha * (r + (0 if done else gamma * V[t]) - V[s])
    return V
"""
DEFINED = {
    "an alias": "td0_update = update",
    "a lambda": "td0_update = lambda *args: update(*args)",
    "a factory": "def make(): return update\ntd0_update = make()",
    "a filled table": """
        import functools
        RULES = {}
        for name in ("td0",):
            RULES[name] = update
        RULES.update(other=None)
        V = abort()
        def td0_update(V, *rest):
            return RULES["other"] or RULES["td0"](V, *rest)
    """,
    "a condition": "FAST = True\nif FAST:\n    def td0_update(*args): return update(*args)",
    "a guarded import": """
        try:
            import math
            abort()
        except ImportError:
            pass
        def td0_update(*args): return update(*args) + math.sin(0)
    """,
}


@pytest.mark.parametrize("definition", DEFINED.values(), ids=DEFINED)
def test_what_the_function_needs_outlives_code_that_ends_the_process(grade, definition):
    source = f"from os import abort\n{RIGHT}\n{dedent(definition)}\nabort()\n"
    assert grade(td0_update=source)["td0_update"].status == "passed"


VALID = {
    "experiments behind imports": "td0_update = update\n"
    + "try:\n    import math\n    while True: pass\nexcept ImportError: pass\n" * 3,
    "annotations in use": """
        def td0_update(V, *rest) -> list:
            return td0_update.__annotations__["return"](update(V, *rest))
    """,
    "an undefined annotation": "def td0_update(*args) -> Table: return update(*args)",
    "postponed annotations": """
        from __future__ import annotations
        def td0_update(*args):
            def inner() -> Table: return update(*args)
            return inner()
    """,
    "a missing package's annotations and decorators": """
        import not_installed as fast
        @fast.jit(cache=True)
        def td0_update(*args):
            def inner() -> fast.Array: return update(*args)
            return inner()
    """,
}


@pytest.mark.parametrize("code", VALID.values(), ids=VALID)
def test_habits_that_work_at_home_cost_nothing(grade, code):
    assert grade(seconds=1, td0_update=RIGHT + dedent(code))["td0_update"].status == "passed"


def test_a_missing_package_that_the_function_needs_is_named(grade):
    result = grade(td0_update="import not_installed as n\ndef td0_update(*args): return n.f()")
    assert "No module named 'not_installed'" in result["td0_update"].message


def test_a_warning_names_the_students_file_and_no_folder(grade):
    source = "import numpy\ndef td0_update(V, *rest): return V / 0"
    assert grade(td0_update=source)["td0_update"].printed.startswith("td0_update.py:2: Runtime")


def test_a_plot_is_no_trouble(grade, td):
    plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\n"
    assert grade(batch_td=td.reference("batch_td") + plot)["batch_td"].status == "passed"


@pytest.mark.parametrize("module", ["helpers", ".helpers", "..helpers", "tools.helpers"])
def test_helper_modules_are_loaded_as_forgivingly(grade, module):
    helper = b"input()\ndef mix(old, new, alpha):\n    return old + alpha * (new - old)\n"
    source = f"""
        from {module} import mix
        def td0_update(V, s, r, t, done, alpha, gamma):
            V[s] = mix(V[s], r + (0 if done else gamma * V[t]), alpha)
            return V
    """
    files = {"helpers.py": helper, "tools/helpers.py": helper}
    result = grade(files=files, td0_update=source)["td0_update"]
    assert result.status == "passed"
    assert "helpers.py" in result.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_files_saved_on_windows(grade, td, encoding):
    source = ("# Zoë’s answer\n" + td.reference("td0_update")).replace("\n", "\r\n")
    results = grade(files={"td0_update.py": source.encode(encoding)})
    assert results["td0_update"].status == "passed"


def test_stubs_are_not_attempted(grade, td):
    results = grade(**{name: td.stub(name) for name in td.settings.exercises})
    assert {(each.status, each.score) for each in results.values()} == {("not_attempted", 0)}


def test_a_file_without_the_function_says_so(grade):
    result = grade(td0_update="def td0(V): pass")["td0_update"]
    assert (result.status, result.message) == (
        "missing",
        "td0_update.py does not define `td0_update`.",
    )


def test_a_crash_shows_the_students_frames_and_the_call(grade):
    source = """\
        def look(V, s):
            return V[s + 9]
        def td0_update(V, s, *rest):
            return look(V, s)
    """
    result = grade(td0_update=source)["td0_update"]
    assert result.traceback.splitlines()[:4] == [
        'File "td0_update.py", line 4, in td0_update',
        "    return look(V, s)",
        'File "td0_update.py", line 2, in look',
        "    return V[s + 9]",
    ]
    assert result.counterexample.got.startswith("IndexError")
