"""The LMS's download in, and its gradebook out."""

import zipfile
from dataclasses import replace
from datetime import datetime

import pytest

from tests.gradebooks import builders as gradebooks
from tests.gradebooks.builders import BEN, MIRA, ZOE, Person
from tests.submissions import builders as downloads

from .classroom import ADDS_ONE, RIGHT, work

STRANGER = Person("Ivo", "Stray", "istray", "00999", "40500")


def student(person, files, **details):
    return downloads.Student(person.first, person.last, int(person.lms_id), files, **details)


def download(room, system, *students, name="download.zip"):
    return downloads.write_zip(room.folder / name, getattr(downloads, system)(students))


def uploaded(room, gradebook):
    """The column's cells, by surname."""
    options = {"encoding": "utf-16", "delimiter": "\t"} if gradebook.suffix == ".xls" else {}
    header, *rows = gradebooks.load(room.out / "upload" / gradebook.name, **options)
    [at] = [at for at, text in enumerate(header) if text.startswith("TD") or text == "Grade"]
    return {
        person.last: row[at]
        for row in rows
        for person in (MIRA, BEN, ZOE, STRANGER)
        if person.login in " ".join(row)
    }


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "brightspace"])
def test_round_trip(room, system):
    gradebook = getattr(gradebooks, system)(room.folder, points="50")
    before = gradebook.read_bytes()
    handed_in = student(MIRA, RIGHT), student(BEN, ADDS_ONE), student(STRANGER, RIGHT)
    output = room.grade(
        *("--gradebook", gradebook, "--column", "TD methods"),
        submissions=download(room, system, *handed_in),
    )
    assert uploaded(room, gradebook) == {"Quill": "50.00", "O'Hara": "20.00"}
    assert gradebook.read_bytes() == before
    assert f"layout: {system.title()}" in output
    sections = {each.partition(" (")[0]: each for each in output.split("\n\n")}
    assert "Núñez" in sections["No submission"]
    assert "stray" in sections["Submissions with no student in the gradebook"].lower()
    assert "6.00 to 20.00" in output
    assert (room.out / "upload/moodle-feedback.zip").exists() == (system == "moodle")


def test_written_answers_are_held_back_until_marked_and_again_when_changed(essay_room):
    room, gradebook = essay_room, gradebooks.moodle(essay_room.folder)

    def grade(answer):
        handed_in = student(MIRA, work(why=answer)), student(BEN, work(why="<b>No idea"))
        return room.grade(
            "--gradebook", gradebook, submissions=download(room, "moodle", *handed_in)
        )

    assert "Held back from the upload (2)" in grade("It adds up.")
    assert uploaded(room, gradebook) == {}
    page = (room.out / "questions/why.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("It adds up.", "&lt;b&gt;No idea", "&lt;additivity&gt;"))

    room.mark(MIRA.lms_id, "why", "8", "Nicely put")
    output = grade("It adds up.")
    assert "0 run" in output
    assert "10 to 18: a manual mark changed (why unmarked to 8)" in output
    assert uploaded(room, gradebook) == {"Quill": "9.00"}
    with zipfile.ZipFile(room.out / "upload/moodle-feedback.zip") as feedback:
        [name] = feedback.namelist()
        assert MIRA.lms_id in name
        assert b"Nicely put" in feedback.read(name)
    assert "Nicely put" not in room.page(BEN.lms_id)

    assert "has since changed" in grade("It scales.")
    assert uploaded(room, gradebook) == {}
    assert "Nicely put" in [row["comment"] for row in room.rows("marks.csv")]


def test_late_work_and_extensions(room):
    late = {"time": datetime(2026, 10, 7, 9)}
    path = download(room, "blackboard", student(MIRA, RIGHT, **late), student(BEN, RIGHT, **late))
    policy = "--due", "2026-10-05", "--timezone", "Europe/London", "--late-penalty", "10%"
    room.grade(*policy, submissions=path)
    assert room.scores() == {"bohara": 8, "mquill": 8}
    assert "2 days late" in room.page("mquill")

    extensions = gradebooks.save(room.folder / "extra.csv", [["id", "days"], ["mquill", "2"]])
    output = room.grade(*policy, "--extensions", extensions, submissions=path)
    assert "8 to 10: the late penalty went from 2 to 0" in output
    assert "days late" not in room.page("mquill")


def test_a_download_of_late_students_loses_nobody(room):
    gradebook = gradebooks.blackboard(room.folder)
    first = download(room, "blackboard", student(MIRA, RIGHT), student(BEN, ADDS_ONE))
    again = student(BEN, RIGHT, time=datetime(2026, 10, 7))
    second = download(
        room, "blackboard", again, student(replace(ZOE, last="Nunez"), ADDS_ONE), name="late.zip"
    )
    room.grade("--gradebook", gradebook, submissions=first)
    output = room.grade("--gradebook", gradebook, submissions=second)
    expected = {"Quill": "10.00", "O'Hara": "10.00", "Núñez": "4.00"}
    assert uploaded(room, gradebook) == expected
    assert "Kept from earlier runs" in output
    assert "No submission" not in output

    assert "older attempt" in room.grade("--gradebook", gradebook, submissions=first)
    assert uploaded(room, gradebook) == expected


def test_work_sent_by_mail_replaces_the_same_students_earlier_one(room):
    gradebook = gradebooks.moodle(room.folder)
    first = download(room, "moodle", student(MIRA, ADDS_ONE), student(BEN, ADDS_ONE))
    room.grade("--gradebook", gradebook, submissions=first)
    room.hand_in(mquill=RIGHT, znunez=RIGHT)
    assert "also handed in mquill" in room.grade("--gradebook", gradebook)
    assert uploaded(room, gradebook) == {"Quill": "10.00", "O'Hara": "4.00", "Núñez": "10.00"}


def test_an_upload_that_is_not_rewritten_is_removed(room):
    room.hand_in(mquill=RIGHT, bohara=RIGHT)
    room.grade("--gradebook", gradebooks.moodle(room.folder))
    room.hand_in(mquill=ADDS_ONE)
    assert "Removed upload/" in room.grade()
    assert not list((room.out / "upload").iterdir())
