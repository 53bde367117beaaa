"""A small assignment, and a way to see what unpacked code does under plain Python."""

import json
import subprocess
import sys

from autograder.submissions import single_submission, unpack
from tests.submissions.builders import write_folder, write_zip

EXERCISES = ("td0_update", "sarsa_step", "batch_td")
QUESTIONS = ("max_bias", "why-batch")

_CALL_EACH = """
import importlib, json, sys
results = {}
for name, file in json.loads(sys.argv[1]).items():
    try:
        results[name] = getattr(importlib.import_module(file[:-3]), name)()
    except Exception as error:
        results[name] = type(error).__name__
print(json.dumps(results))
"""


def answer(exercise, value="'right'"):
    return f"def {exercise}():\n    return {value}\n"


def stub(exercise):
    return (
        f'def {exercise}():\n    """Do."""\n    # YOUR CODE HERE\n    raise NotImplementedError()\n'
    )


MODULES = {f"{exercise}.py": answer(exercise) for exercise in EXERCISES}
STUBS = {f"{exercise}.py": stub(exercise) for exercise in EXERCISES}
ONE_FILE = "\n\n".join(MODULES.values())
ALL_RIGHT = dict.fromkeys(EXERCISES, "right")


def unpacked(tmp_path, tree, zipped=False, handout=()):
    path = write_zip(tmp_path / "in.zip", tree) if zipped else write_folder(tmp_path / "in", tree)
    return unpack(single_submission(path), EXERCISES, QUESTIONS, handout)


def outcomes(tmp_path, work):
    """What each exercise's function returns, or the name of what it raises."""
    folder = write_folder(tmp_path / "scratch", work.files)
    command = [sys.executable, "-c", _CALL_EACH, json.dumps(work.entries)]
    printed = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    return json.loads(printed.splitlines()[-1])
