"""Gradebook exports as each system writes them. All people are invented."""

import csv
import io
from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    login: str
    number: str
    lms_id: str
    grade: str = ""
    group: str = ""
    status: str = "Submitted for grading"
    submitted: str = "Monday, 5 October 2026, 2:03 PM"
    changeable: str = "Yes"

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.login}@example.edu"


MIRA = Person("Mira", "Quill", "mquill", "00123", "40117")
BEN = Person("Ben", "O'Hara", "bohara", "00456", "40118", grade="6.00")
ZOE = Person("Zoë", "Núñez", "znunez", "00789", "40119", grade="9.50")
CLASS = (MIRA, BEN, ZOE)


def save(path, rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def load(path, encoding="utf-8-sig", **dialect):
    return list(csv.reader(io.StringIO(path.read_bytes().decode(encoding), newline=""), **dialect))


def canvas(folder, people=CLASS, points="10.00", titles=("Quiz 1", "TD methods"), **options):
    """The last title is the assignment to grade. Everyone has 3.00 in the others."""
    others = len(titles) - 1
    headings = [f"{title} ({7730 + at})" for at, title in enumerate(titles)]
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *headings, "Current Score"],
        ["", "", "", "", "", *[""] * others, "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", *["5.00"] * others, points, "(read only)"],
    ]
    for p in people:
        identity = [f"{p.last}, {p.first}", p.lms_id, p.number, p.login, "RL 101"]
        rows.append([*identity, *["3.00"] * others, p.grade, "75.00"])
    rows.append(["Student, Test", "40999", "", "3f9c0a71", "RL 101", *[""] * len(titles), ""])
    return save(folder / "2026-10-06T0900_Grades-RL_101.csv", rows, **options)


MOODLE_HEADER = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)


def moodle(folder, people=CLASS, points="10.00", header=MOODLE_HEADER, word="Participant "):
    rows = [header.split(",")]
    for p in people:
        identity = [word + p.lms_id, p.name, p.email, p.status, p.group]
        rows.append([*identity, p.grade, points, p.changeable, p.submitted, "-", ""])
    if not any(p.group for p in people):
        rows = [row[:4] + row[5:] for row in rows]
    return save(folder / "Grades-RL101-TD methods-311.csv", rows, "utf-8-sig")


def blackboard(folder, people=CLASS, points="10 Score", name="gc_RL101.xls"):
    rows = [
        [
            *("Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"),
            "Total [Total Pts: up to 1,015 Score] |664000",
            f"TD methods [Total Pts: {points}] |664001",
        ]
    ]
    for p in people:
        rows.append(
            [p.last, p.first, p.login, p.number, "2026-10-05 14:03:22", "Yes", "3", p.grade]
        )
    encoding, delimiter = ("utf-16", "\t") if name.endswith(".xls") else ("utf-8-sig", ",")
    return save(folder / name, rows, encoding, delimiter=delimiter, quoting=csv.QUOTE_ALL)


def brightspace(folder, people=CLASS, points="10"):
    rows = [
        [
            *("OrgDefinedId", "Username", "Last Name", "First Name", "Email"),
            f"TD methods Points Grade <Numeric MaxPoints:{points} Weight:5>",
            "Calculated Final Grade Numerator",
            "End-of-Line Indicator",
        ]
    ]
    for p in people:
        rows.append([f"#{p.number}", f"#{p.login}", p.last, p.first, p.email, p.grade, "3", "#"])
    return save(folder / "RL101_GradesExport.csv", rows)


SYSTEMS = (canvas, moodle, blackboard, brightspace)
