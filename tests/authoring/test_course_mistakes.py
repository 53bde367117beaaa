"""A mistake in a course gets a message with the file and the cause, and exit status 2."""

from pathlib import Path

import pytest

from tests.authoring.instructor import CHECKS, REFERENCE, SETTINGS, SHEET, CourseCopy

RUBRIC = "solutions/basics/rubric.toml"
EDITS = {
    "bad setting": (SETTINGS, "seconds = 2", "seconds = -1", "limits.seconds: Input should be"),
    "unknown key": (SETTINGS, "seconds = 2", "secnods = 2", "limits.secnods: unknown key"),
    "points": (SETTINGS, "points = 25", "points = 30", "add up to 25"),
    "not TOML": (SETTINGS, "points = 25", "points 25", "line 2"),
    "rubric": (RUBRIC, "why =", "how =", "'how' must be both here and in"),
    "reference crashes": (REFERENCE, "counts = {}", "counts = 1 / 0", ":8: ZeroDivisionError"),
    "reference hangs": (REFERENCE, "counts = {}", "while True: pass", ":8: ran out of time"),
    "reference exits": (REFERENCE, "counts = {}", "raise SystemExit", ":8: SystemExit"),
    "syntax": (REFERENCE, "counts = {}", "counts = {)", ":8: SyntaxError"),
    "misspelt marker": (REFERENCE, "BEGIN SOLUTION", "BEGIN SOLUTOIN", "looks like a marker"),
    "unmatched marker": (REFERENCE, "### END SOLUTION", "", ":7: ### BEGIN SOLUTION has no"),
    "check raises": (CHECKS, "return Call(text)", "return Call(txet)", "NameError"),
    "check is wrong": (CHECKS, '"to": 2', '"to": 3', "but the check says"),
    "no public check": (CHECKS, "public=True", "", "needs a check with public=True"),
    "no exercise": (CHECKS, "exercise", "task", "must set `exercise = "),
}


def assert_refused(done, file, cause):
    assert done.returncode == 2, done.stdout
    assert str(Path(file)) in done.stdout
    assert cause in done.stdout
    assert "Traceback" not in done.stdout


@pytest.mark.parametrize(("file", "old", "new", "cause"), EDITS.values(), ids=EDITS)
def test_a_bad_file(tmp_path, file, old, new, cause):
    course = CourseCopy(tmp_path)
    course.edit(file, old, new)
    assert_refused(course.run("verify"), file, cause)


@pytest.mark.parametrize("file", [SETTINGS, SHEET, REFERENCE, CHECKS, RUBRIC, "solutions/seed.txt"])
def test_a_missing_file(tmp_path, file):
    course = CourseCopy(tmp_path)
    (course.root / file).unlink()
    done = course.run("verify", "basics")
    assert_refused(done, file, "does not exist" if file in (SETTINGS, CHECKS) else "No such file")


@pytest.mark.parametrize("command", [("grade", "basics", "class"), ("release", "basics")])
def test_a_broken_course_grades_nobody_and_releases_nothing(tmp_path, command):
    course = CourseCopy(tmp_path)
    course.write("class/ada/word_counts.py", course.read(REFERENCE))
    file, old, new, cause = EDITS["reference crashes"]
    course.edit(file, old, new)
    assert_refused(course.run(*command, "--out", "out"), file, cause)
    assert not [path for path in course.root.glob("out/*") if not path.name.startswith(".")]
