"""Print one exercise's score, for a check cell that plain `nbgrader autograde` is running.

Only the number goes back, so no hidden case reaches the feedback. The code is not confined, as
nbgrader has just run it unconfined.
"""

import sys
from pathlib import Path

from ...runtime.grade import grade_work
from ...runtime.local import LocalLauncher
from ...runtime.suite import Suite
from ...submissions import single_submission, unpack


def score(suite: Suite, folder: Path, name: str) -> float:
    names = [exercise.name for exercise in suite.exercises]
    work = unpack(single_submission(folder), names, [], suite.given).work
    with LocalLauncher(suite.preload, suite.memory_mb) as launcher:
        (result,) = grade_work(suite, work, launcher, only=[name])
    return result.score


if __name__ == "__main__":
    suite_file, submission, exercise = sys.argv[1:]
    print(score(Suite.from_bytes(Path(suite_file).read_bytes()), Path(submission), exercise))
