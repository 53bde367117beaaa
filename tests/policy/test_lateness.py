from datetime import datetime

import pytest

from autograder.errors import InputError
from autograder.policy.late import LatePolicy
from autograder.policy.lateness import Lateness, assess_lateness
from autograder.submissions.model import Submission

# The clocks go back in New York on the night after this deadline.
POLICY = LatePolicy(
    due="2026-10-31 23:59", timezone="America/New_York", penalty_per_day=10, max_penalty=25
)


def at(text, student="00123", name="Mira Quill"):
    return Submission(student, name, f"{student}@x.edu", submitted_at=datetime.fromisoformat(text))


@pytest.fixture
def assess(tmp_path):
    def run(submission, policy=POLICY, extensions=None, others=()):
        path = tmp_path / "extensions.csv"
        path.write_text(extensions or "")
        found, notes = assess_lateness(policy, [submission, *others], extensions and path)
        return found[submission.id], " ".join(notes)

    return run


@pytest.mark.parametrize(
    ("time", "grace", "days", "percent"),
    [
        ("2026-10-31 23:59:59", 0, 0, 0),
        ("2026-11-01 03:59:00+00:00", 0, 0, 0),
        ("2026-11-01 04:00:00+00:00", 0, 1, 10),
        ("2026-11-01 00:14:00", 15, 0, 0),
        ("2026-11-01 00:15:00", 15, 1, 10),
        ("2026-11-01 23:59:00", 0, 1, 10),
        ("2026-11-02 00:00:00", 15, 2, 20),
        ("2026-11-09 12:00:00", 0, 9, 25),
    ],
)
def test_days_grace_and_cap(assess, time, grace, days, percent):
    lateness, _ = assess(at(time), POLICY.overridden(grace_minutes=grace))
    assert (lateness.days, lateness.percent) == (days, percent)


def test_the_student_is_told_the_times_in_the_courses_zone(assess):
    assert assess(at("2026-11-03 17:00:00+00:00"))[0].reason == (
        "Submitted 2026-11-03 12:00, due 2026-10-31 23:59: 3 days late, at 10% a day, "
        "capped at 25%."
    )


def test_no_policy_costs_and_says_nothing(assess):
    assert assess(at("2030-01-01 00:00:00"), LatePolicy()) == (Lateness(), "")


def test_times_without_a_zone_are_read_in_the_courses(assess):
    assert "read in America/New_York" in assess(at("2026-10-01 00:00:00"))[1]


def test_a_due_date_needs_a_zone_only_if_the_times_have_one(assess):
    policy = LatePolicy(due="2026-10-31")
    assert assess(at("2026-11-01 00:30:00"), policy)[0].days == 1
    with pytest.raises(InputError, match="--timezone"):
        assess(at("2026-11-01 00:30:00+00:00"), policy)


def test_without_a_time_the_late_flag_counts_as_one_day(assess):
    lateness, notes = assess(Submission("1", marked_late=True))
    assert (lateness.percent, "unknown time" in lateness.flag) == (10, True)
    assert "own late flag" in notes


def test_without_a_time_or_a_flag_work_is_on_time(assess):
    lateness, notes = assess(Submission("1"))
    assert lateness == Lateness()
    assert "count as on time" in notes


def test_an_extension_lifts_a_late_flag(assess):
    lateness, _ = assess(Submission("1", marked_late=True), extensions="id,days\n1,2")
    assert (lateness.percent, "extension" in lateness.flag) == (0, True)


@pytest.mark.parametrize(
    "extensions",
    [
        "id,due\n00123,2026-11-02",
        "Extensions, week 3\n\nStudent ID;Extra days;Reason\n123;2;ill",
        "email,hours\n00123@X.edu,48",
        'Name,Extension\n"Quill, Mira",2 days',
        "id,date,original due,new due date\n00123,2026-10-20,2026-10-31,2 Nov 2026",
        "id,until\n00123,02/11/2026\nother,25/11/2026",
        "id,until\n00123,11/2/2026\nother,11/25/2026",
        "id,due,days\n00123,-,2",
        "id,days\n00123,2\n00123,1",
    ],
)
def test_an_extension_moves_the_deadline(assess, extensions):
    lateness, _ = assess(at("2026-11-03 10:00:00"), extensions=extensions)
    assert "due 2026-11-02 23:59: 1 day late" in lateness.reason


@pytest.mark.parametrize(
    ("row", "note"),
    [
        ("nobody,2026-11-05", "line 2: no submission is from 'nobody'"),
        ("00123,2025-11-05", "line 2: 00123's date is before"),
        ("00123,", "line 2: no date"),
    ],
)
def test_an_unused_extension_is_noted(assess, row, note):
    lateness, notes = assess(at("2026-11-01 10:00:00"), extensions=f"id,due\n{row}")
    assert lateness.days == 1
    assert note in notes


@pytest.mark.parametrize(
    ("extensions", "reason"),
    [
        ("id,due\n00123,02/11/2026", "line 2: '02/11/2026' is ambiguous"),
        ("id,extension\n00123,2", "'2 days' or '2 hours'"),
        ("id,days\n00123,a few", "not a number of days"),
        ("id,days\n00123,46412", "more than a year"),
        ("id,due,days\n00123,2026-11-09,1", "deadlines that differ"),
        ("name,days\nMira Quill,1", "could be 00123 or 7"),
        ("id,reason\n00123,ill", "due, days or hours"),
    ],
)
def test_a_doubtful_extension_is_refused(assess, extensions, reason):
    with pytest.raises(InputError, match=reason):
        assess(at("2026-11-01 10:00:00"), extensions=extensions, others=[at("2026-10-01", "7")])
