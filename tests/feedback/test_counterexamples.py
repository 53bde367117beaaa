"""What the report says to paste gives what the report says, beside the student's file."""

import json
import subprocess
import sys

import pytest

from autograder.feedback.text import exercise_text
from autograder.feedback.wording import ONLY_LATER, to_paste
from autograder.runtime.grade import grade_work
from autograder.runtime.work import Work
from tests.corpus import answers

# A fork of an interpreter that has only imported NumPy is as fresh as a new one, and far cheaper.
PASTER = """
import json, os, pathlib, sys
from autograder.runtime.outputs import snapshot
from autograder.runtime.show import result_text

for folder, pasted in json.load(sys.stdin):
    if os.fork():
        os.wait()
        continue
    sys.path.insert(0, folder)
    *imports, call = pasted.splitlines()
    names = {}
    try:
        exec("\\n".join(imports), names)
        got = result_text(snapshot(eval(call, names)))
    except BaseException as error:
        got = f"{type(error).__name__}: {error}".removesuffix(": ")
    pathlib.Path(folder, "got").write_text(got, encoding="utf-8")
    os._exit(0)
"""


@pytest.fixture(scope="module")
def wrong_at_home(td, td_suite, td_launcher):
    public = td_suite.public()
    wrong = [answer for answer in answers(td.settings.exercises) if answer.verdict == "wrong"]
    return {answer: answer.grade(public, td_launcher) for answer in wrong}


def test_the_public_checks_alone_catch_95_percent(wrong_at_home):
    missed = [str(answer) for answer, result in wrong_at_home.items() if result.status == "passed"]
    assert len(missed) <= 0.05 * len(wrong_at_home), missed


def test_every_pasted_call_gives_what_was_reported(
    td, td_suite, td_launcher, wrong_at_home, tmp_path
):
    graded = [(answer, answer.grade(td_suite, td_launcher)) for answer in wrong_at_home]
    jobs, reported = [], {}
    for number, (answer, result) in enumerate([*graded, *wrong_at_home.items()]):
        example = result.counterexample
        if example is None or result.status in ("timeout", "out_of_memory"):
            continue
        folder = tmp_path / f"{number}-{answer.name}"
        folder.mkdir()
        (folder / result.file).write_text(answer.source, encoding="utf-8")
        pasted = to_paste(result, example)
        assert f"\n{pasted}\n" in exercise_text(result, width=60)
        jobs.append((str(folder), pasted))
        reported[folder] = example.expected if example.only_after_earlier_calls else example.got
    subprocess.run(
        [sys.executable, "-c", PASTER],
        input=json.dumps(jobs).encode(),
        cwd=td.course.root,
        check=True,
        timeout=300,
    )
    assert len(reported) > 1.8 * len(wrong_at_home)
    assert {folder: (folder / "got").read_text("utf-8") for folder in reported} == reported


def test_a_call_that_fails_only_later_says_so(td, td_suite, td_launcher):
    source = td.reference("td0_update").replace(
        "    return V", "    calls.append(1)\n    return V + (len(calls) > 1)"
    )
    work = Work.from_modules({"td0_update": f"calls = []\n{source}"})
    (result,) = grade_work(td_suite, work, td_launcher, ["td0_update"])
    assert ONLY_LATER in exercise_text(result)
