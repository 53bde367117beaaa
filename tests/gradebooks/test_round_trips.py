"""From an export to its upload."""

import zipfile
from dataclasses import replace

import pytest

from autograder.errors import InputError
from autograder.gradebooks.matching import match_students
from autograder.gradebooks.moodle_feedback import write_moodle_feedback
from autograder.gradebooks.reading import read_gradebook
from autograder.gradebooks.upload import write_upload
from autograder.policy.grade import Grade
from autograder.submissions.model import Download, Layout, Submission
from tests.gradebooks import builders
from tests.gradebooks.builders import BEN, MIRA, SYSTEMS, ZOE, load


def upload(path, scores, pending=(), column="TD methods"):
    """Grade the folders named in `scores`, out of 80."""
    gradebook = read_gradebook(path, column)
    matching = match_students(gradebook, Download(Layout.FOLDERS, list(map(Submission, scores))))
    grades = {
        key: Grade(score, 80, {}, ("why",) if key in pending else (), 0, "", {}, ())
        for key, score in scores.items()
    }
    return write_upload(gradebook, matching, grades, path.parent / "upload")


def uploaded(result):
    gradebook = read_gradebook(result.path)
    return [each.row.text(gradebook.column.index) for each in gradebook.sheet.students]


def test_canvas(tmp_path):
    export = builders.canvas(tmp_path)
    result = upload(export, {"mquill": 60})
    assert result.path == tmp_path / "upload" / export.name
    assert result.path.read_bytes() == (
        b"Student,ID,SIS User ID,SIS Login ID,Section,TD methods (7731)\r\n"
        b",,,,,Manual Posting\r\n"
        b"    Points Possible,,,,,10.00\r\n"
        b'"Quill, Mira",40117,00123,mquill,RL 101,7.50\r\n'
    )


def test_canvas_in_a_locale_with_decimal_commas(tmp_path):
    export = builders.canvas(tmp_path, points="10,00", encoding="utf-8-sig", delimiter=";")
    content = upload(export, {"znunez": 60}).path.read_bytes()
    assert content.startswith(b"\xef\xbb\xbfStudent;ID;")
    assert content.decode().endswith("Núñez, Zoë;40119;00789;znunez;RL 101;7,50\r\n")


def test_canvas_gets_its_identity_columns_in_the_order_it_needs(tmp_path):
    export = builders.canvas(tmp_path)
    clean = upload(export, {"mquill": 60}).path.read_bytes()
    builders.save(export, [row[::-1] for row in load(export)])
    assert upload(export, {"mquill": 60}).path.read_bytes() == clean


def test_moodle(tmp_path):
    result = upload(builders.moodle(tmp_path), {"mquill": 60}, column=None)
    assert result.path.read_bytes().decode() == (
        "\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade)\r\n"
        "Participant 40117,Mira Quill,mquill@example.edu,Submitted for grading,7.50,10.00,Yes,"
        '"Monday, 5 October 2026, 2:03 PM",-\r\n'
    )


def test_moodle_in_another_language(tmp_path):
    header = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Änderbar,"
        "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar"
    )
    export = builders.moodle(tmp_path, points="20,00", header=header, word="Teilnehmer/in")
    heading, row = load(upload(export, {"mquill": 60}).path)
    assert (row[0], row[heading.index("Bewertung")]) == ("Teilnehmer/in40117", "15,00")
    assert "not in English" in read_gradebook(export).sheet.notes[0]


def test_blackboard(tmp_path):
    result = upload(builders.blackboard(tmp_path), {"znunez": 60}, column=None)
    assert result.path.read_bytes() == (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\t'
        '"TD methods [Total Pts: 10 Score] |664001"\r\n'
        '"Núñez"\t"Zoë"\t"znunez"\t"00789"\t"2026-10-05 14:03:22"\t"Yes"\t"7.50"\r\n'
    ).encode("utf-16")


def test_a_blackboard_csv_is_quoted_again_after_a_spreadsheet_saved_it(tmp_path):
    export = builders.blackboard(tmp_path, points="up to 30 Score", name="gc.csv")
    builders.save(export, load(export))
    assert upload(export, {"mquill": 60}).path.read_bytes().endswith(b'"Yes","22.50"\r\n')


def test_brightspace(tmp_path):
    assert upload(builders.brightspace(tmp_path), {"00123": 60}).path.read_bytes() == (
        b"OrgDefinedId,Username,TD methods Points Grade <Numeric MaxPoints:10 Weight:5>,"
        b"End-of-Line Indicator\r\n#00123,#mquill,7.50,#\r\n"
    )


@pytest.mark.parametrize("build", SYSTEMS)
def test_only_final_grades_are_uploaded(tmp_path, build):
    result = upload(build(tmp_path), {"mquill": 0, "bohara": 60}, pending=["bohara"])
    assert uploaded(result) == ["0.00"]
    assert list(result.held_back.values()) == ["why"]
    assert not result.changed


@pytest.mark.parametrize("build", SYSTEMS)
def test_a_replaced_grade_is_reported(tmp_path, build):
    people = [replace(MIRA, grade="Needs Grading"), BEN, ZOE]
    result = upload(build(tmp_path, people), {"mquill": 80, "bohara": 48, "znunez": 40})
    assert uploaded(result) == ["10.00", "6.00", "5.00"]
    assert list(result.changed.values()) == ["9.50 to 5.00"]


@pytest.mark.parametrize(
    ("build", "person"),
    [
        (builders.canvas, replace(BEN, grade="EX")),
        (builders.canvas, replace(BEN, grade="N/A")),
        (builders.moodle, replace(BEN, changeable="No")),
    ],
)
def test_excused_and_locked_grades_stay(tmp_path, build, person):
    result = upload(build(tmp_path, [MIRA, person]), {"mquill": 60, "bohara": 80})
    assert uploaded(result) == ["7.50"]
    assert [each.id for each in result.left_alone] == ["40118"]


@pytest.mark.parametrize("build", SYSTEMS)
def test_a_formula_in_a_name_stays_text(tmp_path, build):
    export = build(tmp_path, [replace(MIRA, first="=cmd()", last="=cmd()")])
    cells = read_gradebook(upload(export, {"mquill": 60}).path).sheet.students[0].row.cells
    assert "7.50" in cells
    assert not any(cell.startswith("=") for cell in cells)


def test_rounding_never_passes_the_maximum(tmp_path):
    assert uploaded(upload(builders.moodle(tmp_path, points="6.666"), {"mquill": 80})) == ["6.666"]


def test_without_points_the_score_is_unscaled_and_said_to_be(tmp_path):
    result = upload(builders.canvas(tmp_path, points=""), {"mquill": 60})
    assert uploaded(result) == ["60.00"]
    assert "unscaled" in result.notes[0]


@pytest.mark.parametrize("points", ["0 Score", "10 Percentage", "1,000 Score"])
def test_points_that_cannot_be_scaled_to_are_refused(tmp_path, points):
    with pytest.raises(InputError, match="cannot be scaled"):
        read_gradebook(builders.blackboard(tmp_path, points=points))


def test_the_export_is_never_overwritten(tmp_path):
    gradebook = read_gradebook(builders.moodle(tmp_path))
    matching = match_students(gradebook, Download(Layout.FOLDERS, []))
    with pytest.raises(InputError, match="would be overwritten"):
        write_upload(gradebook, matching, {}, tmp_path)


TITLES = ("Lab 1", "Lab 1 redo", "Lab 20", "TD methods", "TD methods")


@pytest.mark.parametrize(
    ("text", "column_id"),
    [("lab 1", "7730"), ("redo", "7731"), ("7733", "7733"), ("TD methods (7734)", "7734")],
)
def test_choosing_a_column(tmp_path, text, column_id):
    assert read_gradebook(builders.canvas(tmp_path, titles=TITLES), text).column.id == column_id


@pytest.mark.parametrize(("text", "listed"), [(None, 5), ("Lab 2", 5), ("TD methods", 2)])
def test_candidates_are_listed(tmp_path, text, listed):
    with pytest.raises(InputError, match="--column") as error:
        read_gradebook(builders.canvas(tmp_path, titles=TITLES), text)
    assert len(str(error.value).splitlines()[1:]) == listed
    assert "TD methods (7734)" in str(error.value)


def test_another_kind_of_table_is_refused(tmp_path):
    with pytest.raises(InputError, match="Canvas gradebook"):
        read_gradebook(builders.save(tmp_path / "list.csv", [["id", "name"], ["1", "Mira"]]))


def test_moodle_feedback(tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<p>Well done")
    owners = [("5521", "Mira Quill"), ("88", "../.Team_3"), ("7", ""), ("Default group", "")]
    notes = write_moodle_feedback(tmp_path / "f.zip", [(Submission(*o), page) for o in owners])
    with zipfile.ZipFile(tmp_path / "f.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            f"{owner}_assignsubmission_file_/feedback.html": b"<p>Well done"
            for owner in ("Mira Quill_5521", "Team 3_88", "Participant_7")
        }
    assert notes == ["Default group has no Moodle id, so is not in f.zip."]
