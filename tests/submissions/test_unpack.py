from dataclasses import replace

import pytest

from autograder.submissions import single_submission, sources, unpack
from autograder.submissions.syntax import blocks
from tests.submissions.builders import inside, notebook, write_folder, zip_bytes
from tests.submissions.examples import (
    ALL_RIGHT,
    EXERCISES,
    MODULES,
    ONE_FILE,
    STUBS,
    answer,
    outcomes,
    stub,
    unpacked,
)

HELPER = "VALUE = 'right'\n"
UUID = "3f2b8c1e-0a4d-4e6f-9b7a-1c2d3e4f5a6b"
CALLS_TD0 = "from td0_update import td0_update\n" + answer("batch_td", "td0_update()")


def renamed(pattern):
    return {
        pattern(name[:-3]): code for name, code in {**MODULES, "batch_td.py": CALLS_TD0}.items()
    }


def using(statement, value="VALUE"):
    return {**MODULES, "batch_td.py": f"{statement}\n{answer('batch_td', value)}"}


MESSES = {
    "browser copies": renamed("{} (1).py".format),
    "canvas copies": renamed("{}-2.py".format),
    "canvas uuids": renamed(lambda stem: f"{stem}-{UUID}.py"),
    "upper case": renamed(lambda stem: f"{stem}.py".upper()),
    "double suffix": renamed("{}.py.txt".format),
    "text files": renamed("{}.txt".format),
    "numbered after the suffix": renamed("{}.py (1)".format),
    "one text file": {"hw.txt": ONE_FILE},
    "a notebook named as a module": {**STUBS, "td0_update.py": notebook(ONE_FILE)},
    "a module named as a notebook": {"td.ipynb": ONE_FILE},
    "exported from a notebook": {
        name: f"!pip install numpy\n%matplotlib inline\n{code}" for name, code in MODULES.items()
    },
    "utf-16": {name: code.encode("utf-16") for name, code in MODULES.items()},
    "helper in upper case": {**using("from utils import VALUE"), "UTILS.PY": HELPER},
    "own name": renamed("Mira Quill {}.py".format),
    "a folder each": renamed("hw/{0}/{0}.py".format),
    "stubs beside copies": {**STUBS, **renamed("{} - Copy.py".format)},
    "stubs above answers": {**STUBS, **inside("a/b", MODULES)},
    "stubs beside a zip": {**STUBS, "a.zip": zip_bytes({"b.ZIP": zip_bytes(inside("c", MODULES))})},
    "stubs beside one file": {**STUBS, "my homework.py": ONE_FILE},
    "stubs beside a notebook": {**STUBS, "td.ipynb": notebook(ONE_FILE)},
    "untouched notebook": {**MODULES, "td.ipynb": notebook(*STUBS.values())},
    "one file named like a library": {"random.py": "import random\n" + ONE_FILE},
    "all in one exercise's file": {**STUBS, "td0_update.py": ONE_FILE},
    "swapped": {
        **MODULES,
        "td0_update.py": answer("batch_td"),
        "batch_td.py": answer("td0_update"),
    },
    "import of a moved exercise": {
        **STUBS,
        "two.py": answer("td0_update") + answer("sarsa_step"),
        "batch_td.py": CALLS_TD0,
    },
    "re-exports": {"impl.py": ONE_FILE, **{f"{e}.py": f"from impl import {e}" for e in EXERCISES}},
    "star re-exports": {"impl.py": ONE_FILE, **dict.fromkeys(MODULES, "from impl import *")},
    "re-exports from a package": {
        **inside("rl", MODULES),
        **{f"{e}.py": f"from rl.{e} import {e}" for e in EXERCISES},
    },
    "alias": {**MODULES, "batch_td.py": answer("mine") + "batch_td = mine\n"},
    "own copy as a helper": {
        **MODULES,
        "batch_td.py": answer("td0_update", 0) + answer("batch_td"),
    },
    "own tests": {**MODULES, "test_td0_update.py": "from td0_update import td0_update"},
    "identical copies": {**MODULES, **inside("again", MODULES)},
    "helper": inside("hw", {**using("from utils import VALUE"), "utils.py": HELPER}),
    "renamed helper": {**using("from utils import VALUE"), "utils-1.py": HELPER},
    "helper above": {**inside("src", using("from utils import VALUE")), "utils.py": HELPER},
    "helper aside": {**inside("src", using("from utils import VALUE")), "lib/utils.py": HELPER},
    "helper by full path": inside("src", {**using("from src.u import VALUE"), "u.py": HELPER}),
    "package": {
        **using("from rl import (\n    a,\n)", "a.VALUE"),
        **{"rl/__init__.py": "", "rl/a.py": "from .b.c import VALUE", "rl/b/c.py": HELPER},
    },
    "data": inside("hw", {**using("", "open('data/v.txt').read()"), "data/v.txt": "right"}),
    "renamed data": {**using("", "open('v.csv').read()"), "v-1.csv": "right"},
    "bom and crlf": {name: "\ufeff" + code.replace("\n", "\r\n") for name, code in MODULES.items()},
    "litter": {
        **renamed("{}-1.py".format),
        "__MACOSX/._batch_td.py": b"\0\5",
        ".ipynb_checkpoints/batch_td.py": answer("batch_td", 0),
        "env/pyvenv.cfg": "",
        "env/lib/batch_td.py": answer("batch_td", 0),
    },
}


@pytest.mark.parametrize("mess", MESSES)
def test_right_code_is_found_however_it_came(tmp_path, mess):
    result = unpacked(tmp_path, MESSES[mess])
    assert outcomes(tmp_path, result.work) == ALL_RIGHT
    assert (result.flags, result.refusal) == ([], None)


@pytest.mark.parametrize("mess", MESSES)
def test_no_file_is_dropped_silently(tmp_path, mess):
    result = unpacked(tmp_path, MESSES[mess])
    told = " ".join([*result.work.files, *result.work.origins.values(), *result.notes])
    silent = [path for path in MESSES[mess] if path not in told]
    assert {path.partition("/")[0] for path in silent} <= {"__MACOSX", ".ipynb_checkpoints", "env"}
    assert all(path.partition("/")[0] in told for path in silent)


def test_the_plain_case_is_neither_parsed_nor_changed(tmp_path, monkeypatch):
    monkeypatch.delattr(sources, "parse")
    tree = {**MODULES, "batch_td.py": CALLS_TD0}
    result = unpacked(tmp_path, tree)
    assert result.work.files == {name: code.encode() for name, code in tree.items()}
    assert (result.work.origins, result.notes) == ({}, [])


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("batch_td.py", "batch_td (1).py"),
        ("batch_td (10).py", "batch_td (9).py"),
        ("batch_td.py", "hw/batch_td.py"),
        ("hw/batch_td-1.py", "old/batch_td.py"),
        ("batch_td_final.py", "all.py"),
        ("hw.py", "test_batch_td.py"),
        ("a.py", "b.py"),
    ],
)
def test_an_ambiguity_is_decided_by_rule_and_flagged(tmp_path, winner, loser):
    result = unpacked(tmp_path, {winner: answer("batch_td"), loser: answer("batch_td", 0)})
    assert outcomes(tmp_path, result.work) == {"batch_td": "right"}
    assert result.work.origins.get("batch_td.py", "batch_td.py") == winner
    assert f"Graded {winner}, not {loser}" in result.flags[0]
    assert loser in result.notes[0]


@pytest.mark.parametrize("name", ["link.html", "code.pdf", "zipped", "scratch.py"])
def test_work_with_no_code_waits_for_a_person(tmp_path, name):
    assert "No file defines td0_update" in unpacked(tmp_path, {name: "x"}).refusal


def test_an_attempt_that_lacks_exercises_points_to_earlier_ones(tmp_path):
    path = write_folder(tmp_path / "in", {"batch_td.py": answer("batch_td")})
    only = single_submission(path)
    assert unpack(only, EXERCISES, ()).flags == []
    (flag,) = unpack(replace(only, earlier_attempts=1), EXERCISES, ()).flags
    assert "lacks td0_update, sarsa_step" in flag


def test_a_flood_of_statements_is_not_parsed_one_by_one():
    flood = "a\n\n" * 1000
    assert blocks(flood) == [flood]


def test_helpers_of_one_name_are_flagged(tmp_path):
    tree = {f"{e}/{e}.py": "import utils\n" + answer(e) for e in EXERCISES[:2]}
    result = unpacked(tmp_path, {**tree, "td0_update/utils.py": "a", "sarsa_step/utils.py": "b"})
    assert "Helpers of one name differ" in result.flags[0]


@pytest.mark.parametrize("code", [stub("batch_td"), "def batch_td(:", "", answer("other")])
def test_a_well_named_file_alone_is_the_entry(tmp_path, code):
    work = unpacked(tmp_path, {"batch_td (1).py": code, "scratch.py": "batch_td()"}).work
    assert (work.entries, work.files["batch_td.py"]) == ({"batch_td": "batch_td.py"}, code.encode())


def test_a_syntax_error_costs_only_its_exercise(tmp_path):
    result = unpacked(
        tmp_path, {**STUBS, "hw.py": ONE_FILE.replace("sarsa_step():", "sarsa_step()")}
    )
    assert outcomes(tmp_path, result.work) == {**ALL_RIGHT, "sarsa_step": "SyntaxError"}
    assert result.work.files["sarsa_step.py"].splitlines()[4] == b"def sarsa_step()"


def test_the_handout_is_not_the_students_work(tmp_path):
    own = ["check.py", "conftest.py", "test_public-1.py", "autograder/__init__.py", "worlds.py"]
    tree = {**MODULES, **dict.fromkeys(own, "import worlds"), "answers.md": "## max_bias\nYes"}
    result = unpacked(tmp_path, inside("td", tree), handout=["worlds.py", "answers.md", *MODULES])
    assert (set(result.work.files), result.written) == (set(MODULES), {"max_bias": "Yes"})
    assert len(result.notes) == 1
