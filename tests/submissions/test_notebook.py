import pytest

from autograder.submissions.notebook import NOT_AN_ANSWER
from tests.submissions.builders import cell, notebook
from tests.submissions.examples import (
    ALL_RIGHT,
    MODULES,
    ONE_FILE,
    STUBS,
    answer,
    outcomes,
    unpacked,
)

TD0, SARSA, BATCH = MODULES.values()
BROKEN = "def batch_td(:\n    return 1"
MAGICS = """%matplotlib inline
!pip install \\
    gymnasium
files = !ls
len?
??len
pip install numpy
if True:
    %time VALUE = 'right'
    !echo hi
same = (1
    != 2)
"""
NOTEBOOKS = {
    "magics": [TD0, SARSA, MAGICS + answer("batch_td", "VALUE")],
    "modulo on its own line": [TD0, SARSA, answer("batch_td", "('rig%s'\n%str('ht'))")],
    "cell magics": [f"%%time\n{TD0}", f"\n%%capture out\n{SARSA}", BATCH, "%%bash\nexit()"],
    "writefile": [
        "%%writefile utils.py\nVALUE = 'right'",
        f"%%writefile td0_update.py\n{TD0}",
        f"import utils\nfrom td0_update import td0_update\n{answer('sarsa_step', 'td0_update()')}",
        answer("batch_td", "utils.VALUE"),
    ],
    "indented cell": [TD0, SARSA, "  def batch_td():\n      return 'right'"],
    "stray cells": ["what now", TD0, "await x", "return 1", "", SARSA, BATCH, BROKEN, "'\ud800'"],
    "stubs after answers": [TD0, SARSA, BATCH, *STUBS.values()],
    "later answer wins": [answer("batch_td", 0), ONE_FILE],
    "deleted import": [TD0, SARSA, answer("batch_td", "str(np.array('right'))")],
    "reordered": [
        "@keep\ndef batch_td(value=VALUE):\n    return value",
        "VALUE = string.capwords('right').lower()",
        "def keep(function):\n    return function",
        "import string",
        TD0 + SARSA,
    ],
    "our own cells": [
        ONE_FILE,
        cell("raise SystemExit", grade_id="check_batch_td"),
        f"{NOT_AN_ANSWER}\nraise SystemExit",
        cell(answer("batch_td", 0), "markdown"),
    ],
    "answer in our cell": [TD0, SARSA, cell(BATCH, grade_id="check_batch_td")],
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_right_code_is_found_in_a_notebook(tmp_path, name):
    result = unpacked(tmp_path, {"Copy of Untitled (3).ipynb": notebook(*NOTEBOOKS[name])})
    assert outcomes(tmp_path, result.work) == ALL_RIGHT
    assert result.flags == []


@pytest.mark.parametrize(
    "cells", [[TD0, SARSA, BROKEN, *STUBS.values()], [TD0 + BROKEN + "\n" + SARSA]]
)
def test_a_broken_cell_costs_only_its_exercise(tmp_path, cells):
    result = unpacked(tmp_path, {"td.ipynb": notebook(*cells)})
    assert outcomes(tmp_path, result.work) == {**ALL_RIGHT, "batch_td": "SyntaxError"}
    assert set(result.work.origins.values()) == {"td.ipynb"}
    assert "of td.ipynb: it is not valid Python" in result.notes[0]


def test_an_untouched_notebook_is_not_attempted(tmp_path):
    work = unpacked(tmp_path, {"td.ipynb": notebook(*STUBS.values())}).work
    assert outcomes(tmp_path, work) == dict.fromkeys(ALL_RIGHT, "NotImplementedError")


@pytest.mark.parametrize(
    "text",
    ["", "[]", '{"cells": 1}', '{"cells": [1]}', '{"cells": [{"source": [1]}]}', "[" * 100_000],
    ids=range(6),
)
def test_a_damaged_notebook_is_refused(tmp_path, text):
    assert "not a notebook" in unpacked(tmp_path, {"td.ipynb": text}).refusal
