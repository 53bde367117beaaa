from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.submissions.layouts import blackboard, brightspace, canvas, moodle, nbgrader
from autograder.submissions.names import named_exercise, original_stem, split_name
from tests.submissions import builders as build

quick = settings(derandomize=True, deadline=None, database=None)
names = st.from_regex(r"[A-Za-zÀ-Ö李]{1,8}([ '-][A-Za-z]{1,8})?", fullmatch=True)
file_names = st.from_regex(r"[\w (),-]{1,20}\.py", fullmatch=True)
times = st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)).map(
    lambda time: time.replace(second=0, microsecond=0)
)
students = st.builds(
    build.Student,
    names,
    names,
    st.integers(100, 10**9),
    file_names.map(lambda name: {name: ""}),
    times,
    st.booleans(),
)


@quick
@given(students)
def test_canvas_names(student):
    (name,) = build.canvas([student])
    owner, file = canvas.parse(name)
    assert (owner.id, owner.marked_late) == (str(student.number), student.late)
    assert file in student.files


@pytest.mark.parametrize(
    ("name", "known", "expected"),
    [
        ("quillmira_40117_text.html", (), ("40117", False, "text.html")),
        ("LATE_anon_aB3dE_9003_a.py", (), ("anon_aB3dE", True, "a.py")),
        ("team_1_40117_9004_a.py", (), ("40117", False, "a.py")),
        ("team_1_40117_9004_a.py", ("1", "40117"), ("40117", False, "a.py")),
        ("team_2026_40117_9004_a.py", ("40117",), ("40117", False, "a.py")),
        ("quill_7_12_3_a.py", (), ("7", False, "3_a.py")),
    ],
)
def test_canvas_special_names(name, known, expected):
    owner, file = canvas.parse(name, known)
    assert (owner.id, owner.marked_late, file) == expected


@quick
@given(students)
def test_moodle_names(student):
    (name,) = build.moodle([student], "_")
    owner, file = moodle.parse(name)
    assert (owner.id, owner.name) == (str(student.number), student.name.replace("'", ""))
    assert file in student.files


@quick
@given(students, st.from_regex(r"[\w ]{1,12}", fullmatch=True))
def test_blackboard_names(student, title):
    receipt, file = map(blackboard.parse, build.blackboard([student], title))
    assert receipt == (f"{title}_{student.username}", student.time, None)
    assert file == receipt._replace(file=next(iter(student.files)))


@quick
@given(students)
def test_brightspace_names(student):
    _, name = build.brightspace([student], flat=True)
    owner, file = brightspace.parse(name)
    assert (owner.id, owner.name) == (str(student.number), student.name)
    assert owner.submitted_at == student.time
    assert file in student.files


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oct 5, 2026 105 PM", datetime(2026, 10, 5, 13, 5)),
        ("Oct 5, 2026 120\u202fAM", datetime(2026, 10, 5, 1, 20)),
        ("5 October 2026 1403", datetime(2026, 10, 5, 14, 3)),
        ("05-10-2026 1403", None),
    ],
)
def test_brightspace_times(text, expected):
    owner, _ = brightspace.parse(f"1-2 - Team 2026 - A - {text}")
    assert (owner.name, owner.submitted_at) == ("Team 2026 - A", expected)


@pytest.mark.parametrize(
    ("zone", "expected"),
    [
        (" UTC", timezone.utc),
        ("", timezone.utc),
        (" -0500", timezone(timedelta(hours=-5))),
        (" EDT", None),
    ],
)
def test_nbgrader_times(zone, expected):
    time = nbgrader.parse_timestamp(f"2026-10-05 14:03:22{zone}\n")
    assert time == datetime(2026, 10, 5, 14, 3, 22, tzinfo=expected)


@quick
@given(
    st.text()
    | st.lists(st.sampled_from(["_", "-", " - ", "1", "2026", "a", ".", "\n"])).map("".join)
)
def test_any_name_is_read_without_inventing_text(name):
    for parsed in filter(None, (module.parse(name) for module in (canvas, moodle, brightspace))):
        assert parsed[0].id in name
        assert name.endswith(parsed[1])
    stem, suffix, _ = split_name(name)
    assert name.endswith(stem + suffix)
    assert stem.startswith(original_stem(stem)[0])


@quick
@given(
    st.sampled_from(["sarsa", "sarsa_step", "q_learning", "q_learning_step", "td0_update"]),
    st.sampled_from([str, str.upper, str.title, lambda name: name.replace("_", " ")]),
    st.lists(
        st.sampled_from([" (1)", "(12)", "-2", " copy", " - Copy", "_final", "_v2"]), max_size=3
    ),
)
def test_a_renamed_file_still_names_its_exercise(exercise, spell, marks):
    exercises = ["sarsa", "q_learning", "sarsa_step", "q_learning_step", "td0_update"]
    assert named_exercise(spell(exercise) + "".join(marks), exercises) == (exercise, "")
