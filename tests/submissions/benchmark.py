"""Time the reading of a class: `python -m tests.submissions.benchmark [STUDENTS]`."""

import sys
import tempfile
import time
from pathlib import Path

from autograder.submissions import read_download, unpack
from tests.submissions import builders as build

EXERCISES = ("td0_update", "sarsa_step", "q_learning_step", "batch_td", "certainty_equivalence")
LAYOUTS = (
    build.folders,
    build.zips,
    build.canvas,
    build.moodle,
    build.blackboard,
    build.brightspace,
    build.gradescope,
    build.nbgrader,
)


def module(exercise, number):
    docstring = "    One line of the rules that the exercise states.\n" * 25
    return (
        f'import numpy as np\n\n\ndef {exercise}(V):\n    """{docstring}"""\n    return {number}\n'
    )


def cpu_times(path, count):
    start = time.process_time()
    submissions = read_download(path, "td", EXERCISES).submissions
    listed = time.process_time()
    digests = {submission.fingerprint() for submission in submissions}
    digested = time.process_time()
    entries = sum(len(unpack(s, EXERCISES, ()).work.entries) for s in submissions)
    assert (len(digests), entries) == (count, count * len(EXERCISES))
    return listed - start, digested - listed, time.process_time() - digested


def main(count):
    students = [
        build.Student("A", f"B{n}", n, {f"{name}.py": module(name, n) for name in EXERCISES})
        for n in range(10_000, 10_000 + count)
    ]
    print(f"CPU seconds for {count} students: list, fingerprint, unpack")
    for layout in LAYOUTS:
        for write in (build.write_zip, build.write_folder):
            with tempfile.TemporaryDirectory() as folder:
                times = cpu_times(write(Path(folder, "given"), layout(students)), count)
            print(f"{layout.__name__:12} {write.__name__[6:]:7}", *(f"{t:6.2f}" for t in times))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
