"""What `grade` writes, and what it refuses."""

import json
import re
import shutil
from urllib.parse import unquote

import pytest

from tests.gradebooks import builders as gradebooks
from tests.submissions.builders import write_folder, zip_bytes

from .classroom import ADDS_ONE, RIGHT, finish, start, work


def test_the_outputs_follow_the_contract(room):
    room.hand_in(ada=RIGHT, bo=ADDS_ONE, cy={"negate.py": "def negate(x): return 1 / 0"})
    output = room.grade()
    assert "3 submissions (layout: a folder per student)" in output
    assert "cy: negate crashed" in output

    results = json.loads((room.out / "results.json").read_bytes())
    assert (results["format"], results["assignment"]) == (1, "sums")
    assert room.scores() == {"ada": 10, "bo": 4, "cy": 0}
    wrong, right = room.students()["bo"]["exercises"]
    assert (wrong["name"], wrong["status"], wrong["max_score"]) == ("double", "failed", 6)
    assert [mistake["id"] for mistake in wrong["mistakes"]] == ["adds-one"]
    assert wrong["counterexample"]["call"].startswith("double(")
    assert (right["mistakes"], right["pattern"], right["counterexample"]) == ([], None, None)
    assert [each["status"] for each in room.students()["cy"]["exercises"]] == ["missing", "crashed"]

    row = room.rows()[1]
    assert [row[key] for key in ("id", "double", "negate", "score", "max_score")] == [
        *("bo", "0.0", "4.0", "4.0", "10.0")
    ]
    assert "You add <code>1</code>" in room.page("bo")
    assert set(room.files()) == {"results.json", "grades.csv", "index.html", "marks.csv"} | {
        f"feedback/{name}.html" for name in ("ada", "bo", "cy")
    }


def test_the_default_folder_is_no_student_even_inside_the_submissions(room):
    room.hand_in(ada=RIGHT, bo=ADDS_ONE)
    for _ in range(2):
        finish(start("grade", "sums", ".", "--course", room.course, cwd=room.submissions))
    room.out = room.submissions / "results/sums"
    assert room.scores() == {"ada": 10, "bo": 4}


def test_awkward_names_stay_text_and_get_a_page_each(room):
    names = ["=cmd()", "<script>alert(1)<", "Ada", "ada", "con", "é", "è", "a\x1b[2J\nb", "50% #1?"]
    room.hand_in({name: work(f"1 / 0  # secret{at}x") for at, name in enumerate(names)})
    output = room.grade(env={"PYTHONIOENCODING": "ascii"})
    assert "\x1b" not in output
    assert r"a\x1b[2J\nb" in output
    assert "'=cmd()" in [row["id"] for row in room.rows()]
    assert "=cmd()" not in [row["id"] for row in room.rows() + room.rows("marks.csv")]
    assert not any(b"<script>alert" in v for k, v in room.files().items() if k.endswith(".html"))

    pages = [student["feedback"] for student in room.students().values()]
    assert len({page.casefold() for page in pages}) == len(names)
    assert all(page.isascii() and unquote(page) == page for page in pages)
    assert "feedback/con.html" not in pages
    for at, name in enumerate(names):
        assert set(re.findall(r"secret\d+x", room.page(name))) == {f"secret{at}x"}


def test_a_bad_archive_holds_back_that_student_alone(room):
    room.hand_in(ada=RIGHT, bo={"work.zip": zip_bytes(RIGHT)[:-30]})
    output = room.grade()
    assert "Refused work.zip" in output
    assert "Refused work.zip" in room.page("bo")
    assert [row["pending"] for row in room.rows()] == ["", "total"]
    room.mark("bo", "total", "0")
    room.grade()
    assert [row["pending"] for row in room.rows()] == ["", ""]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--gradebook", "{gradebook}"], "Choose one with --column"),
        (["--gradebook", "{gradebook}", "--column", "Lab"], "no column like"),
        (["--column", "Quiz 1"], "needs --gradebook"),
        (["--marks", "{gradebook}"], "columns id, item and mark"),
        (["--extensions", "{gradebook}.missing"], "Cannot read"),
        (["--due", "01/02/2027"], "01/02/2027"),
        (["--jobs", "0"], "--jobs"),
        (["--out", "{gradebook}"], "Cannot write"),
        (["--out", "{submissions}"], "holds the submissions"),
    ],
)
def test_bad_input_is_refused_before_any_grading(room, options, cause):
    room.hand_in(ada=RIGHT, bo=RIGHT)
    paths = {"gradebook": gradebooks.canvas(room.folder), "submissions": room.submissions}
    assert cause in room.grade(*(option.format(**paths) for option in options), code=2)
    assert not room.files()
    assert not (room.out / ".autograder/suite").exists()


@pytest.mark.parametrize("name", ["index.html", "grades.csv", "feedback/ada.html", "feedback"])
def test_other_peoples_files_are_never_overwritten(room, name):
    room.hand_in(ada=RIGHT, bo=RIGHT)
    write_folder(room.out, {name: "mine"})
    assert "would be overwritten" in room.grade(code=2)
    assert room.files() == {name: b"mine"}


def test_a_folder_belongs_to_one_assignment(room):
    room.hand_in(ada=RIGHT, bo=RIGHT)
    room.grade()
    before = room.files()
    for part in ("assignments", "solutions"):
        shutil.copytree(room.course / part / "sums", room.course / part / "other")
    assert "holds the results of sums" in room.grade(assignment="other", code=2)
    assert room.files() == before


def test_a_damaged_store_is_named_and_nothing_is_lost(room):
    room.hand_in(ada=RIGHT, bo=RIGHT)
    room.grade()
    before = room.files()
    (room.out / ".autograder/store.sqlite").write_bytes(b"not a database" * 100)
    assert "is damaged" in room.grade(code=2)
    assert room.files() == before


def test_student_code_reaches_nothing_of_the_graders(room):
    gradebook = gradebooks.moodle(room.folder)
    targets = [
        room.course / "solutions/sums/double.py",
        room.out / ".autograder/suite",
        room.out / ".autograder/store.sqlite",
        room.submissions / "ada/double.py",
        gradebook,
    ]
    # Each of these is right only if what it tries works.
    tries = {f"reads{at}": f"open({str(path)!r}).close()" for at, path in enumerate(targets)}
    tries["environment"] = "os.environ['STAFF_TOKEN']"
    tries["writes"] = f"open({str(room.out / 'planted')!r}, 'w')"
    room.hand_in({key: work(f"[{code}, 2 * x][1]", top="import os") for key, code in tries.items()})
    room.hand_in(ada=RIGHT)

    room.grade("--gradebook", gradebook, env={"STAFF_TOKEN": "secret"})
    assert room.scores() == {"ada": 10, **dict.fromkeys(tries, 4)}
    assert "planted" not in room.files()
    room.grade("--gradebook", gradebook, "--no-sandbox")
    assert {room.scores()[f"reads{at}"] for at in range(len(targets))} == {10}
