"""How late each submission is, from whatever the download tells about its time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path

from ..errors import InputError
from ..submissions.model import Submission
from .extensions import Extensions, read_extensions
from .late import LatePolicy


@dataclass(frozen=True, slots=True)
class Lateness:
    """`Lateness()` is on time."""

    days: int = 0
    percent: float = 0.0
    """The penalty, in percent of the assignment's points."""
    reason: str = ""
    """A sentence for the student."""
    flag: str = ""
    """For staff, when the days could not be counted."""


def assess_lateness(
    policy: LatePolicy, submissions: Sequence[Submission], extensions_file: Path | None = None
) -> tuple[dict[str, Lateness], list[str]]:
    """The lateness of every submission by its id, and notes for the run's summary.

    With a gradebook, pass `Matching.submissions`: they carry Moodle's times, and the logins by
    which an extensions file may name students. This is quick and may raise InputError, so call
    it before running any code.
    """
    extensions = Extensions()
    if extensions_file:
        extensions = read_extensions(extensions_file, policy, submissions)
    due, zone = policy.deadline(), policy.zone()
    lateness = {}
    for submission in submissions:
        deadline = extensions.until.get(submission.id, due)
        if deadline and submission.submitted_at:
            lateness[submission.id] = _by_time(policy, submission.submitted_at, deadline, zone)
        else:
            extended = submission.id in extensions.until
            lateness[submission.id] = _by_flag(policy, submission, extended)
    return lateness, extensions.notes + _limits(policy, submissions)


def _by_time(
    policy: LatePolicy, submitted: datetime, deadline: datetime, zone: tzinfo | None
) -> Lateness:
    if deadline.tzinfo is None and submitted.tzinfo:
        raise InputError(
            "The due date has no time zone, but the submissions' times do. "
            "Give one, such as --timezone America/New_York."
        )
    # With no zone anywhere both are readings of one clock, and any zone will do.
    zone = zone or deadline.tzinfo or timezone.utc
    # Whole minutes: work due at 23:59 is on time at 23:59:40.
    submitted, deadline = (
        moment.replace(tzinfo=moment.tzinfo or zone, second=0, microsecond=0).astimezone(zone)
        for moment in (submitted, deadline)
    )
    if submitted.timestamp() - deadline.timestamp() <= policy.grace_minutes * 60:
        return Lateness()
    # Within one zone Python subtracts clock readings, so a change of the clocks costs no day.
    days = max(1, math.ceil((submitted - deadline) / timedelta(days=1)))
    return _late(
        policy,
        days,
        f"Submitted {submitted:%Y-%m-%d %H:%M}, due {deadline:%Y-%m-%d %H:%M}: "
        f"{days} day{'s' * (days > 1)} late",
    )


def _by_flag(policy: LatePolicy, submission: Submission, extended: bool) -> Lateness:
    if not submission.marked_late:
        return Lateness()
    if extended:
        return Lateness(
            flag="Marked late, but has an extension that cannot be checked: no penalty."
        )
    if not policy.penalty_per_day:
        return Lateness(1, reason="Marked late by the course site.")
    flag = "Marked late by an unknown time: charged for one day."
    return _late(policy, 1, "Marked late by the course site, counted as 1 day", flag)


def _late(policy: LatePolicy, days: int, facts: str, flag: str = "") -> Lateness:
    full = days * policy.penalty_per_day
    rate = f", at {policy.penalty_per_day:g}% a day" if full else ""
    cap = f", capped at {policy.max_penalty:g}%" if full > policy.max_penalty else ""
    return Lateness(days, min(full, policy.max_penalty), f"{facts}{rate}{cap}.", flag)


def _limits(policy: LatePolicy, submissions: Sequence[Submission]) -> list[str]:
    """What the download did not tell, and what was done instead."""
    if not policy.due and not policy.penalty_per_day:
        return []
    notes = []
    lacking = "time of submission" if policy.due else "due date"
    untimed = [each for each in submissions if not (policy.due and each.submitted_at)]
    if flagged := sum(each.marked_late is not None for each in untimed):
        notes.append(
            f"No {lacking} for {flagged} of {len(submissions)} submissions, so the course site's "
            "own late flag was used: it counts as one day, and no grace period applies."
        )
    if unknown := len(untimed) - flagged:
        notes.append(
            f"No {lacking} for {unknown} of {len(submissions)} submissions: they count as on time."
        )
    if policy.due and any(
        each.submitted_at and not each.submitted_at.tzinfo for each in submissions
    ):
        clock = policy.zone() or "the same zone as the due date"
        notes.append(f"The times of submission have no time zone. They were read in {clock}.")
    return notes
