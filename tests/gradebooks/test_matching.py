from dataclasses import replace
from datetime import datetime

import pytest

from autograder.gradebooks.matching import match_students
from autograder.gradebooks.reading import read_gradebook
from autograder.submissions.model import Download, Layout, Member, Submission
from tests.gradebooks.builders import (
    BEN,
    CLASS,
    MIRA,
    SYSTEMS,
    ZOE,
    blackboard,
    brightspace,
    canvas,
    load,
    moodle,
    save,
)

OTHER_MIRA = replace(MIRA, login="mquill2", number="00999", lms_id="40120")


def match(export, layout, *submissions):
    return match_students(read_gradebook(export, "TD methods"), Download(layout, [*submissions]))


def ids(matching):
    return {key: [each.id for each in group] for key, group in matching.students.items()}


@pytest.mark.parametrize(
    ("build", "folder"),
    [
        *((build, folder) for build in SYSTEMS for folder in ("MQuill", MIRA.email, "Mira_Quill")),
        *((build, "00123") for build in (canvas, blackboard, brightspace)),
        (canvas, "123"),
        (canvas, "40117"),
        (moodle, "40117"),
    ],
)
def test_a_folder_is_matched_by_any_identity(tmp_path, build, folder):
    matching = match(build(tmp_path), Layout.FOLDERS, Submission(folder), Submission("stranger"))
    assert ["Mira" in each.name for each in matching.students[folder]] == [True]
    assert matching.unmatched == {"stranger": "stranger is not in the gradebook."}
    assert len(matching.absent) == 2


@pytest.mark.parametrize("build", [canvas, moodle, brightspace])
def test_a_row_of_totals_is_no_student(tmp_path, build):
    export = build(tmp_path)
    save(export, [*load(export), ["Total"]])
    assert len(match(export, Layout.FOLDERS).absent) == len(CLASS)


def test_ids_that_differ_only_in_zeros_are_two_students(tmp_path):
    export = canvas(tmp_path, [MIRA, replace(BEN, number="123")])
    matching = match(export, Layout.FOLDERS, *map(Submission, ["00123", "0123", "123"]))
    assert ids(matching) == {"00123": ["40117"], "123": ["40118"]}
    assert "could be any of" in matching.unmatched["0123"]


def test_a_number_that_is_two_kinds_of_id_needs_the_download_to_say_which(tmp_path):
    export = canvas(tmp_path, [MIRA, replace(BEN, number="40117")])
    assert ids(match(export, Layout.FOLDERS, Submission("40117"))) == {}
    assert ids(match(export, Layout.CANVAS, Submission("40117"))) == {"40117": ["40117"]}


def test_one_systems_private_id_means_nothing_in_another(tmp_path):
    matching = match(blackboard(tmp_path), Layout.CANVAS, Submission("00123", "núñezzoë"))
    assert ids(matching) == {"00123": ["znunez"]}


@pytest.mark.parametrize(
    "name", ["Ben O'Hara", "OHara, Ben", "bohara Ben OHara", "00456 Ben O'Hara"]
)
def test_brightspace_is_matched_by_name(tmp_path, name):
    matching = match(brightspace(tmp_path), Layout.BRIGHTSPACE, Submission("00123", name))
    assert ids(matching) == {"00123": ["00456"]}


def test_two_students_of_one_name_are_never_guessed_between(tmp_path):
    export = brightspace(tmp_path, [MIRA, OTHER_MIRA, BEN])
    matching = match(export, Layout.BRIGHTSPACE, Submission("1", "Mira Quill"))
    assert ids(matching) == {}
    assert "Mira Quill (00123), Mira Quill (00999)" in matching.unmatched["1"]
    assert [each.id for each in matching.absent] == ["00456"]


def test_two_submissions_for_one_student_are_both_held(tmp_path):
    matching = match(canvas(tmp_path), Layout.FOLDERS, Submission("mquill"), Submission("00123"))
    assert ids(matching) == {}
    assert "fits 2 submissions" in matching.unmatched["00123"]


def test_a_gradescope_group_reaches_every_member_who_is_found(tmp_path):
    members = (Member(student_id="00123"), Member("Ben O'Hara"), Member("Ann Other"))
    matching = match(canvas(tmp_path), Layout.GRADESCOPE, Submission("00123", members=members))
    assert ids(matching) == {"00123": ["40117", "40118"]}
    assert matching.flags == {"00123": ["Ann Other is not in the gradebook."]}


def test_a_canvas_group_is_flagged(tmp_path):
    submissions = Submission("40117", "team3"), Submission("40118", "oharaben")
    matching = match(canvas(tmp_path), Layout.CANVAS, *submissions)
    assert ids(matching) == {"40117": ["40117"], "40118": ["40118"]}
    assert list(matching.flags) == ["40117"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Team 3", {"40119": ["40117", "40118"]}),
        ("Team 4-Zoë Núñez", {"40119": ["40119"]}),
        ("Renamed team", {}),
    ],
)
def test_a_moodle_groups_id_is_not_taken_for_a_participants(tmp_path, name, expected):
    groups = ["Team_3", "Team_3", "Team 4"]
    people = [replace(p, group=group) for p, group in zip(CLASS, groups, strict=True)]
    assert (
        ids(match(moodle(tmp_path, people), Layout.MOODLE, Submission("40119", name))) == expected
    )


def test_moodles_worksheet_supplies_times_lateness_and_drafts(tmp_path):
    people = [
        replace(MIRA, status="Submitted for grading - 2 hours late"),
        replace(BEN, status="Draft (not submitted)", submitted="01/02/2027"),
        replace(ZOE, status="No submission", submitted="-"),
    ]
    submissions = Submission("40117", "Participant"), Submission("40118", "Participant")
    matching = match(moodle(tmp_path, people), Layout.MOODLE, *submissions)
    assert [(s.name, s.submitted_at, s.marked_late) for s in matching.submissions] == [
        ("Mira Quill", datetime(2026, 10, 5, 14, 3), True),
        ("Ben O'Hara", None, False),
    ]
    assert "draft" in matching.flags["40118"][0]
    assert "ambiguous" in matching.notes[0]


def test_another_assignments_worksheet_matches_nobody(tmp_path):
    matching = match(moodle(tmp_path), Layout.MOODLE, Submission("77", "Mira Quill"))
    assert ids(matching) == {}
    assert "is this its worksheet?" in matching.notes[0]
