"""Which rows of the gradebook each submission belongs to. A doubt is reported, never settled."""

from collections import defaultdict
from dataclasses import dataclass, replace

from ..policy.lookup import IdLookup, Lookup, name_spellings
from ..submissions.model import Download, Layout, Member, Submission
from .model import Gradebook, Student

# These downloads number students in their own way. In another system the number is someone else's.
_PRIVATE_IDS = (Layout.CANVAS, Layout.MOODLE, Layout.BRIGHTSPACE)


@dataclass(frozen=True)
class Matching:
    submissions: list[Submission]
    """All of the download's, with what the roster adds: the proper name, email and logins, and
    from Moodle the time of submission. Use these from here on."""
    students: dict[str, list[Student]]
    """By submission id, for those that matched. A group has several."""
    unmatched: dict[str, str]
    """By submission id: why it has no student. It is still graded, but not uploaded."""
    absent: list[Student]
    """Students with no submission. Their grades are left as they are."""
    flags: dict[str, list[str]]
    """By submission id, for staff: drafts, group members who were not found, and the like."""
    notes: list[str]
    """For the run's summary: what the gradebook could not tell."""


class _Roster:
    """Each search returns the rows that it may mean, from its surest evidence."""

    def __init__(self, gradebook: Gradebook) -> None:
        students = gradebook.sheet.students
        self.system = gradebook.system
        self.ids = IdLookup((each.id, each) for each in students)
        self.keys = IdLookup((key, each) for each in students for key in (each.email, *each.keys))
        self.mailboxes = IdLookup(
            (key.partition("@")[0], each) for each in students for key in (each.email, *each.keys)
        )
        self.names = Lookup(((each.name, each) for each in students), name_spellings)
        self.groups = Lookup(
            ((group, each) for each in students for group in each.groups), _group_spellings
        )

    def find(self, submission: Submission, layout: Layout) -> list[Student]:
        keys = [submission.email, *submission.keys]
        if layout is Layout.BRIGHTSPACE:
            return self.names.find(submission.name) or self._by_prefixed_name(submission.name)
        if layout is self.system:
            return _first(self.ids, submission.id, *submission.keys)
        if layout in _PRIVATE_IDS:
            return self.names.find(submission.name)
        return (
            # A folder's name may be any kind of id, so two kinds may lead to two students.
            _union(self.keys.exact.find(submission.id), self.ids.exact.find(submission.id))
            or _union(self.keys.find(submission.id), self.ids.find(submission.id))
            or _first(self.keys, *keys)
            or _first(self.mailboxes, submission.id, submission.id.partition("@")[0], *keys)
            or self.names.find(submission.name or submission.id)
        )

    def find_member(self, member: Member) -> list[Student]:
        return _first(self.keys, member.student_id, member.email) or self.names.find(member.name)

    def find_group(self, submission: Submission) -> list[Student]:
        """Moodle names a group's folder like a student's, and the two kinds of id may be equal."""
        namesakes = self.names.find(submission.name)
        if any(student.id == submission.id for student in namesakes):
            return []
        return self.groups.find(submission.name)

    def _by_prefixed_name(self, text: str) -> list[Student]:
        """Some Brightspace sites put the login or the student number before the name."""
        prefix, _, name = text.partition(" ")
        if prefix.isalpha() and not prefix.islower():
            return []  # A first name, even if it is also someone's login.
        name = name.strip(" -")
        keyed = [each for each in self.keys.find(prefix) if not name or _may_be(each, name)]
        return keyed or ([] if prefix.isalpha() else self.names.find(name))


def _group_spellings(name: str) -> list[str]:
    """Downloads drop punctuation from a group's name."""
    return ["".join(filter(str.isalnum, name.casefold()))]


def _first(lookup: IdLookup[Student], *texts: str) -> list[Student]:
    return next(filter(None, map(lookup.find, texts)), [])


def _union(some: list[Student], others: list[Student]) -> list[Student]:
    return list(dict.fromkeys([*some, *others]))


def _may_be(student: Student, name: str) -> bool:
    """Whether `name` holds the student's, as `Team 3-Mira Quill` does."""
    own = name_spellings(student.name)
    return not own or any(part in whole for part in own for whole in name_spellings(name))


def match_students(gradebook: Gradebook, download: Download) -> Matching:
    roster = _Roster(gradebook)
    claims: dict[Student, list[str]] = defaultdict(list)
    problems: dict[str, list[str]] = defaultdict(list)
    doubted: set[Student] = set()
    for submission in download.submissions:
        sure, searches = _search(roster, submission, download.layout)
        for who, found in searches:
            if len(found) == 1:
                sure.append(found[0])
            else:
                doubted.update(found)
                problems[submission.id].append(_doubt(who, found))
        for student in dict.fromkeys(sure):
            claims[student].append(submission.id)

    students: dict[str, list[Student]] = defaultdict(list)
    for student, ids in claims.items():
        if len(ids) == 1:
            students[ids[0]].append(student)
            continue
        for each in ids:
            problems[each].append(f"{student} fits {len(ids)} submissions: {_some(ids)}.")

    flags = {
        each.id: problems[each.id] + _remarks(each, students[each.id], download.layout)
        for each in download.submissions
        if each.id in students
    }
    return Matching(
        submissions=[_completed(each, students.get(each.id, [])) for each in download.submissions],
        students=dict(students),
        unmatched={key: " ".join(why) for key, why in problems.items() if key not in students},
        absent=[
            each for each in gradebook.sheet.students if each not in claims and each not in doubted
        ],
        flags={key: found for key, found in flags.items() if found},
        notes=gradebook.sheet.notes + _advice(gradebook, download, bool(claims or doubted)),
    )


def _search(
    roster: _Roster, submission: Submission, layout: Layout
) -> tuple[list[Student], list[tuple[str, list[Student]]]]:
    """The members of a Moodle group; or else each submitter, with the rows that may be theirs."""
    if submission.members:
        return [], [
            (member.name or member.email, roster.find_member(member))
            for member in submission.members
        ]
    found = roster.find(submission, layout)
    if layout is Layout.MOODLE:
        if group := roster.find_group(submission):
            return group, []
        # Where there are groups, a stranger's name beside the id means that it is a group's id.
        found = [each for each in found if not each.groups or _may_be(each, submission.name)]
    return [], [(submission.name or submission.id, found)]


def _some(things: list[str] | list[Student]) -> str:
    return ", ".join(map(str, things[:5])) + (", ..." if len(things) > 5 else "")


def _doubt(who: str, found: list[Student]) -> str:
    if found:
        return f"{who} could be any of {_some(found)}. Enter this grade by hand."
    return f"{who} is not in the gradebook."


def _remarks(submission: Submission, students: list[Student], layout: Layout) -> list[str]:
    remarks = list(dict.fromkeys(student.remark for student in students if student.remark))
    if layout is Layout.CANVAS and submission.name and not _may_be(students[0], submission.name):
        remarks.append(
            f"Handed in as {submission.name!r}, which may be a group. Canvas names one member "
            f"only, so only {students[0]} gets the grade in the upload."
        )
    return remarks


def _completed(submission: Submission, students: list[Student]) -> Submission:
    if not students:
        return submission
    first = students[0]
    keys = (key for each in students for key in (each.id, each.email, *each.keys) if key)
    if len(students) == 1:
        name, email = first.name or submission.name, submission.email or first.email
        submission = replace(submission, name=name, email=email)
    return replace(
        submission,
        keys=tuple(dict.fromkeys([*submission.keys, *keys])),
        submitted_at=submission.submitted_at or first.submitted_at,
        marked_late=first.marked_late if submission.marked_late is None else submission.marked_late,
    )


def _advice(gradebook: Gradebook, download: Download, any_found: bool) -> list[str]:
    """The likely cause, when nobody at all was found."""
    if any_found or not download.submissions:
        return []
    if download.layout is Layout.MOODLE:
        cause = "Moodle numbers participants anew for each assignment: is this its worksheet?"
    elif download.layout is Layout.BRIGHTSPACE:
        cause = "Brightspace's download gives only names: export first and last names too."
    elif download.submissions[0].id.startswith("anon_"):
        cause = "An anonymous download cannot be matched: post the grades, then download again."
    else:
        cause = "Is it from the same course?"
    return [f"No submission matches anyone in {gradebook.table.path.name}. {cause}"]
