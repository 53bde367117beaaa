import shutil

import pytest

from autograder.course import find_course

QUESTION = """
[questions.why_bootstrap]
points = 10
prompt = "Why can TD learn before an episode ends?"
"""
RUBRIC = 'why_bootstrap = "Award everything for noting that one estimate replaces the remainder."\n'


@pytest.fixture(scope="session")
def homework(td, td_suite, tmp_path_factory):
    """td with a written question and a late penalty. Neither changes the suite."""
    root = tmp_path_factory.mktemp("course")
    shutil.copytree(td.folder, root / "assignments/td")
    others = shutil.ignore_patterns("__pycache__", *set(td.course.names) - {"td"})
    shutil.copytree(td.course.root / "solutions", root / "solutions", ignore=others)
    settings = root / "assignments/td/assignment.toml"
    text = settings.read_text().replace("points = 100", "points = 110")
    settings.write_text(f'{text}{QUESTION}\n[late]\npenalty_per_day = "10%"\n')
    (root / "solutions/td/rubric.toml").write_text(RUBRIC)
    return find_course(root).assignment("td")
