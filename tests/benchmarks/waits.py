"""Everything else that a user waits for."""

import shutil

from autograder.course import bundled_course
from autograder.suite import load_suite

from .classes import make_class, write_class
from .compare import grade
from .measuring import AUTOGRADER, measure, median, row


def main(folder, size):
    def timed(label, *arguments, **env):
        row(label, f"{measure([*AUTOGRADER, *arguments], cwd=folder, **env).wall:.2f} s")

    course = bundled_course()
    row("--help", f"{median(9, lambda: measure([*AUTOGRADER, '--help'])).wall:.2f} s")
    timed("demo, cold suite", "demo", "--out", "cold", AUTOGRADER_CACHE=folder / "empty")
    timed("demo", "demo", "--out", "warm", AUTOGRADER_CACHE=folder / "empty")
    timed("init", "init", "course")
    for name in course.names:
        assignment = course.assignment(name)
        load_suite(assignment)
        cold = {"AUTOGRADER_CACHE": folder / f"cold-{name}"}
        timed(f"release {name}, cold suite", "release", name, "--out", f"first-{name}", **cold)
        timed(f"release {name}", "release", name, "--out", name)
        timed(f"verify {name}", "verify", name)
        for count in (1, 50):
            submissions = write_class(make_class(assignment, count), folder / f"{name}-{count}")
            cost = grade(submissions, assignment=name)[0]
            row(f"grade {name}, {count} in a folder", f"{cost.wall:.2f} s")
    submissions = write_class(make_class(course.assignment("td"), size), folder / "class")
    archive = shutil.make_archive(folder / "download", "zip", submissions)
    timed(f"grade td, {size} in a zip", "grade", "td", archive, "--out", "zipped")
    timed("release td --notebook", "release", "td", "--out", "notebook", "--notebook")
    timed("gradescope td", "gradescope", "td", "--out", "bundle.zip")
