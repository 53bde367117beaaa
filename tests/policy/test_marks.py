"""From what a marker types to the final grade."""

from dataclasses import replace
from pathlib import Path

import pytest

from autograder.course.settings import Settings
from autograder.errors import InputError
from autograder.policy.grade import final_grade
from autograder.policy.lateness import Lateness
from autograder.policy.marks import StudentMarks, sync_marks
from autograder.policy.marks_file import LATE_PENALTY, TOTAL, UNANSWERED, HandedIn, Scheme
from tests.gradebooks.builders import load, save

SCHEME = Scheme({"td0_update": 50, "batch_td": 40}, {"why": 10})
SCORES = {"td0_update": 50, "batch_td": 20}
MIRA = HandedIn("00123", "Mira Quill", {"why": "It bootstraps."}, "files-1")
BEN = HandedIn("bohara", "=cmd()", {}, "files-2")
ON_TIME, LATE = Lateness(), Lateness(2, 20, "2 days late.", "Check this.")


class Course:
    def __init__(self, path):
        self.path = path
        self.run(MIRA, BEN)

    def run(self, *students, lateness=ON_TIME):
        """The first student's grade."""
        marks = sync_marks(self.path, SCHEME, students)
        self.problems = " ".join(marks.problems)
        first = students[0]
        return final_grade(SCHEME, SCORES, first.written, marks.students[first.id], lateness)

    def type(self, student, item, mark, comment=""):
        """Fill in the last row for that item, or a new one if there is none."""
        rows = load(self.path)
        found = [row for row in rows if (row[0], row[2]) == (student, item)]
        if not found:
            rows.append([student, "", item, "", "", "", "", ""])
        (found or rows)[-1][4:6] = mark, comment
        save(self.path, rows, "utf-8-sig")


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path / "out" / "marks.csv")


def test_a_new_file_has_a_row_for_every_answer_and_student(course):
    assert [row[:5] for row in load(course.path)] == [
        ["id", "name", "item", "out of", "mark"],
        ["*", "", "unanswered", "", ""],
        ["00123", "Mira Quill", "why", "10", ""],
        ["bohara", "'=cmd()", "why", "10", ""],
        ["00123", "Mira Quill", "total", "100", ""],
        ["bohara", "'=cmd()", "total", "100", ""],
    ]


@pytest.mark.parametrize("student", [MIRA, BEN])
def test_an_unmarked_question_is_pending(course, student):
    grade = course.run(student)
    assert (grade.score, grade.items["why"], grade.pending) == (70, None, ("why",))


@pytest.mark.parametrize("mark", ["7.5", "7,5", "75%"])
def test_marks_and_comments(course, mark):
    course.type("00123", "why", mark, "Nearly,\nbut why?")
    course.type("00123", "total", "", "Good work")
    grade = course.run(MIRA)
    assert (grade.score, grade.max_score, grade.pending, grade.flags) == (77.5, 100, (), ())
    assert grade.comments == {"why": "Nearly,\nbut why?", "total": "Good work"}


def test_one_cell_gives_all_blanks_zero(course):
    course.type("*", "unanswered", "0")
    assert course.run(BEN).items["why"] == 0
    assert course.run(MIRA).pending == ("why",)


def test_nothing_else_is_given_to_everyone(course):
    course.type("*", "why", "10")
    assert course.run(BEN).pending == ("why",)
    assert "line 7: * goes only with" in course.problems


def test_a_changed_answer_is_flagged_until_it_is_marked_again(course):
    course.type("00123", "why", "8")
    assert course.run(replace(MIRA, written={"why": "It\r\n bootstraps. "})).items["why"] == 8
    changed = replace(MIRA, written={"why": "It samples."})
    grade = course.run(changed)
    assert grade.pending == ("why",)
    assert "line 3: '8' for why was given to work that has since changed" in grade.flags[0]
    course.type("00123", "why", "3")
    grade = course.run(changed)
    assert (grade.items["why"], grade.flags) == (3, ())
    assert course.run(MIRA).items["why"] == 8


@pytest.mark.parametrize(("item", "score"), [("total", 35), ("Batch TD", 85)])
def test_an_override_outlives_a_resubmission_but_is_flagged(course, item, score):
    course.type("00123", item, "35")
    assert "changed" not in " ".join(course.run(MIRA).flags)
    grade = course.run(replace(MIRA, fingerprint="files-3"))
    assert grade.score == score
    assert "has since changed" in grade.flags[0]


def test_a_total_is_final(course):
    course.type("00123", "total", "90")
    grade = course.run(MIRA, lateness=LATE)
    assert (grade.score, grade.penalty, grade.pending) == (90, 0, ())


@pytest.mark.parametrize(
    ("mark", "score", "reason"),
    [
        ("", 50, "2 days late."),
        ("Waive", 70, "2 days late. The staff waived the late penalty."),
        ("5%", 65, "2 days late. The staff set the late penalty to 5."),
        ("100", 0, "2 days late. The staff set the late penalty to 100."),
    ],
)
def test_late_penalty(course, mark, score, reason):
    course.type("00123", "late penalty", mark)
    grade = course.run(MIRA, lateness=LATE)
    assert (grade.score, grade.penalty, grade.penalty_reason) == (score, 70 - score, reason)
    assert ("Check this." in grade.flags) == (not mark)


def test_an_exercise_without_a_result_is_not_a_zero():
    grade = final_grade(Scheme({"td0_update": 50}), {}, {}, StudentMarks(), ON_TIME)
    assert (grade.items, grade.pending) == ({"td0_update": None}, ("td0_update",))


@pytest.mark.parametrize(
    ("item", "mark", "message"),
    [
        ("why", "11", "line 3: 11 for why is outside 0 to 10"),
        ("why", "4-May", "line 3: the mark '4-May' is not a number"),
        ("total", "-1", "line 5: -1 for total is outside"),
        ("batch", "1", "line 7: 'batch' is not an item"),
        ("", "1", "line 7: '' is not an item"),
        ("WHY", "6", "line 3 and marks.csv, line 7 give different marks"),
    ],
)
def test_a_bad_row_is_reported_and_holds_the_grade(course, item, mark, message):
    course.type("00123", "why", "5")
    course.type("00123", item, mark)
    assert course.run(MIRA).pending
    assert message in course.problems


def test_a_mark_for_an_unknown_student_is_reported(course):
    course.type("bohra", "total", "5")
    assert course.run(BEN).score == 70
    assert course.problems == (
        "marks.csv, line 7: 'bohra' is not the id of a submission, so this row was not used."
    )


@pytest.mark.parametrize(
    ("student", "saved_as"),
    [("00123", "123"), ("123456789012", "1.23457E+11"), ("mar1", "1-Mar"), ("李", "?")],
)
def test_an_id_that_a_spreadsheet_changed_is_still_its_students(course, student, saved_as):
    mira, lookalike = replace(MIRA, id=student), replace(MIRA, id="123")
    course.run(mira, lookalike)
    course.type(student, "why", "8")
    rows = [[saved_as if row[0] == student else row[0], *row[1:]] for row in load(course.path)]
    save(course.path, rows)
    assert course.run(mira, lookalike).items["why"] == 8
    assert course.run(lookalike, mira).items["why"] is None
    assert load(course.path) == rows


def test_a_row_copied_for_another_student_is_that_students(course):
    rows = load(course.path)
    save(course.path, [*rows, ["bohara", *rows[2][1:4], "4", *rows[2][5:]]])
    assert course.run(BEN, MIRA).items["why"] == 4
    assert course.run(MIRA, BEN).items["why"] is None


def test_new_rows_follow_the_instructors_own_layout_and_change_nothing(course):
    typed = b"Week 3\nMarker;Score;Question;ID\nJo;=4+4;why;bohara\nJo;8;why;123"
    course.path.write_bytes(typed)
    assert course.run(MIRA, replace(BEN, id="new")).items["why"] == 8
    assert course.path.read_bytes() == typed + (
        b"\n;;unanswered;*\n;;why;new\n;;total;00123\n;;total;new\n"
    )
    assert "no column named version" in course.problems


def test_a_mark_typed_without_a_version_is_flagged_when_the_answer_changes(course):
    course.path.write_text("id,item,mark,version\n00123,why,8,\n")
    assert course.run(MIRA).flags == ()
    grade = course.run(replace(MIRA, written={"why": "It samples."}))
    assert "line 2: '8' for why may be for work that has since changed" in grade.flags[0]


@pytest.mark.parametrize("lock", ["~$marks.csv", ".~lock.marks.csv#"])
def test_new_rows_wait_while_a_spreadsheet_has_the_file(course, lock):
    before, newcomer = course.path.read_bytes(), replace(MIRA, id="new")
    course.path.with_name(lock).touch()
    assert course.run(newcomer).pending == ("why",)
    assert "2 new rows were not added" in course.problems
    assert course.path.read_bytes() == before
    course.path.with_name(lock).unlink()
    course.run(newcomer)
    assert len(load(course.path)) == 8


def test_new_rows_wait_while_windows_locks_the_file(course, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    course.run(replace(MIRA, id="new"))
    assert "Access is denied. If it is open" in course.problems


def test_a_file_that_is_no_marks_table_is_left_alone(course):
    course.path.write_text("my notes")
    with pytest.raises(InputError, match="id, item and mark"):
        course.run(MIRA)
    assert course.path.read_text() == "my notes"


@pytest.mark.parametrize("item", [TOTAL, LATE_PENALTY, UNANSWERED])
@pytest.mark.parametrize("spell", [str.lower, str.title, "_{}".format])
def test_no_exercise_takes_the_name_of_a_special_item(item, spell):
    """A mark for an exercise called `total` would replace the whole grade."""
    with pytest.raises(ValueError, match="has a meaning in the marks file"):
        Settings(title="Sums", points=1, exercises={spell(item).replace(" ", "_"): 1})
