from datetime import datetime

import pytest
import tomli
from pydantic import ValidationError

from autograder.errors import InputError
from autograder.policy.dates import parse_moment, parse_zone
from autograder.policy.late import LatePolicy

NEW_YORK = parse_zone("america/new york")


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-25",
        "2027/01/25 23:59",
        "25.01.2027",
        "1/25/27 11:59pm",
        "25-Jan-27",
        "Monday, 25th January 2027 at 11:59 p.m.",
        "Jan 25, 2027 11:59 PM EST",
        "2027-01-26T04:59:00Z",
        "2027-01-25 23:59-05:00",
        "2027-01-26 06:59 UTC+2",
        "2027-01-26 05:59 (Europe/Paris)",
        "2027-01-25 16:59 AoE",
    ],
)
def test_spellings_of_one_moment(text):
    assert parse_moment(text, NEW_YORK) == datetime(2027, 1, 25, 23, 59, tzinfo=NEW_YORK)


def test_a_day_first_source_does_not_change_iso_dates():
    assert parse_moment("2027-01-02 noon", day_first=True) == datetime(2027, 1, 2, 12)
    assert parse_moment("01/02/2027 5pm", day_first=True) == datetime(2027, 2, 1, 17)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("01/02/2027", "before or after the month"),
        ("27-01-25", "year could be first or last"),
        ("Jan 25 23:59", "needs a year"),
        ("2027-01-25 midnight", "start or the end"),
        ("46412.5", "day number"),
        ("2027-01-25 23:59 EDT", "EDT is not what America/New_York uses"),
        ("2027-03-14 02:30", "does not exist"),
        ("2027-11-07 01:30", "happens twice"),
        ("2027-02-30", "not a date"),
        ("2027-01-25 10:00 +9900", "not a date"),
        ("next week", "not a date"),
    ],
)
def test_a_doubtful_date_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_moment(text, NEW_YORK)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"timezone": "EST"}, "America/New_York"),
        ({"due": "2027-01-25 23:59 IST"}, "IST differs by country"),
        ({"penalty_per_day": "0.1"}, 'write "10%" or "0.1%"'),
        ({"penalty_per_day": "150"}, "less than or equal to 100"),
        ({"penalty_per_day": "5 points"}, "not a percentage"),
    ],
)
def test_bad_options(options, reason):
    with pytest.raises(InputError, match=reason):
        LatePolicy().overridden(**options)


@pytest.mark.parametrize("due", ["2027-01-25", "2027-01-25T23:59:00", '"25 Jan 2027"'])
def test_options_complete_the_settings(due):
    policy = LatePolicy.model_validate(tomli.loads(f'due = {due}\nmax_penalty = "0.5%"'))
    policy = policy.overridden(due=None, timezone="America/New_York", penalty_per_day="10% per day")
    assert policy.deadline() == datetime(2027, 1, 25, 23, 59, tzinfo=NEW_YORK)
    assert (policy.penalty_per_day, policy.max_penalty) == (10, 0.5)


def test_a_misspelt_setting_is_refused():
    with pytest.raises(ValidationError, match="penalty_per_dya"):
        LatePolicy.model_validate({"penalty_per_dya": 10})
