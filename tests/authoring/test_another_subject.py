import json
import subprocess
import sys

from tests.authoring.instructor import CourseCopy

RIGHT = {
    "word_counts.py": "solutions/basics/right/word_counts/counter.py",
    "share_out.py": "solutions/basics/right/share_out/smallest_first.py",
}
WRONG = {
    "word_counts.py": (
        "def word_counts(text):\n    return {w: text.split().count(w) for w in text.split()}\n"
    ),
    "share_out.py": "def share_out(total, people):\n    return [total // people] * people\n",
}


def test_strings_dicts_and_a_judge_of_its_own_are_graded(tmp_path):
    course = CourseCopy(tmp_path)
    for name in RIGHT:
        course.write(f"class/right/{name}", course.read(RIGHT[name]))
        course.write(f"class/wrong/{name}", WRONG[name])

    done = course.run("grade", "basics", "class", "--out", "results")

    assert done.returncode == 0, done.stdout
    students = json.loads(course.read("results/results.json"))["students"]
    right, wrong = (student["exercises"] for student in sorted(students, key=lambda s: s["id"]))
    assert [(each["status"], each["score"]) for each in right] == [("passed", 10)] * 2
    assert [each["status"] for each in wrong] == ["failed"] * 2
    named = [[mistake["id"] for mistake in each["mistakes"]] for each in wrong]
    assert named == [["keeps-case"], ["drops-remainder"]]


def test_its_handout_checks_answers_at_home(tmp_path):
    course = CourseCopy(tmp_path)
    released = course.run("release", "basics", "--out", "handout")
    assert released.returncode == 0, released.stdout

    def check(answers):
        for name, text in answers.items():
            course.write(f"handout/{name}", text)
        return subprocess.run(
            [sys.executable, "check.py"],
            cwd=course.root / "handout",
            capture_output=True,
            encoding="utf-8",
        )

    assert check({}).returncode == 1
    wrong = check(WRONG)
    assert wrong.returncode == 1
    assert "Words must be in lower case." in wrong.stdout
    assert "Somebody must get what is left over." in wrong.stdout
    right = check({name: course.read(path) for name, path in RIGHT.items()})
    assert right.returncode == 0, right.stdout + right.stderr
