"""Who is in the class: this download's students, and those whom earlier runs graded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..gradebooks.matching import Matching, match_students
from ..gradebooks.model import Gradebook
from ..submissions import Download, Layout, Submission
from .store import Received


@dataclass(frozen=True)
class Roll:
    present: list[Submission]
    """To be graded from this download."""
    earlier: list[Received]
    layouts: dict[str, Layout]
    """By id, of the download that each came in."""
    matching: Matching
    """Its submissions are the whole class, sorted by id."""


def call_roll(
    download: Download, known: Mapping[str, Received], gradebook: Gradebook | None
) -> Roll:
    outdated = {
        each.id for each in download.submissions if _is_outdated(each, download.layout, known)
    }
    present = [each for each in download.submissions if each.id not in outdated]
    present_ids = {each.id for each in present}
    earlier = [known[key] for key in sorted(known.keys() - present_ids)]
    downloads = [replace(download, submissions=present)] + [
        Download(layout, [each.submission for each in earlier if each.layout is layout])
        for layout in dict.fromkeys(each.layout for each in earlier)
    ]
    matching = _combine([_match(gradebook, each) for each in downloads])
    for key in outdated:
        matching.flags.setdefault(key, []).append(
            "This download holds an older attempt than one graded before, so the later counts."
        )
    layouts = {each.id: one.layout for one in downloads for each in one.submissions}
    return Roll(present, earlier, layouts, matching)


def _is_outdated(submission: Submission, layout: Layout, known: Mapping[str, Received]) -> bool:
    before = known.get(submission.id)
    # Staff wind a clone back to its deadline on purpose.
    if before is None or before.layout is not layout or layout is Layout.GIT:
        return False
    now, then = submission.submitted_at, before.submission.submitted_at
    return bool(now and then and now.timestamp() < then.timestamp())


def _match(gradebook: Gradebook | None, download: Download) -> Matching:
    if gradebook is None:
        return Matching(download.submissions, {}, {}, [], {}, [])
    return match_students(gradebook, download)


def _combine(matchings: Sequence[Matching]) -> Matching:
    """A student whom two downloads know by different ids gets the grade from the first."""
    first, *others = matchings
    students, unmatched, flags = dict(first.students), dict(first.unmatched), dict(first.flags)
    absent = first.absent
    for other in others:
        owners = {row: key for key, rows in students.items() for row in rows}
        for key, rows in other.students.items():
            if free := [row for row in rows if row not in owners]:
                students[key] = free
            else:
                unmatched[key] = f"{rows[0]} also handed in {owners[rows[0]]}, which counts."
        unmatched |= other.unmatched
        flags |= other.flags
        still_absent = set(other.absent)
        absent = [row for row in absent if row in still_absent]
    everyone = sorted((each for one in matchings for each in one.submissions), key=lambda s: s.id)
    return Matching(everyone, students, unmatched, absent, flags, first.notes)
