"""The real nbgrader, from the source notebook to released feedback and the exported CSV."""

import copy
import csv
import getpass
import html
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser import chromium
from tests.sandbox.machine import eventually

from .school import CONFIG, DUE, LATE, School, cell_named, filled
from .work import ATTACK, as_modules, right, wrong

ME = getpass.getuser()


def messy(notebook):
    """Duplicated, deleted, reversed and partly stripped of its metadata."""
    stub = copy.deepcopy(cell_named(notebook, "td0_update"))
    stub.source = "def td0_update(*arguments):\n    raise NotImplementedError()"
    notebook.cells.remove(cell_named(notebook, "check_batch_td"))
    notebook.cells.append(copy.deepcopy(cell_named(notebook, "sarsa_step")))
    notebook.cells = [*reversed(notebook.cells), stub]
    for cell in notebook.cells[::2]:
        cell.metadata = {}
    return notebook


@pytest.fixture(scope="module")
def expected(homework, td_suite):
    return as_modules(td_suite, wrong(homework, td_suite))


@pytest.fixture(scope="module")
def graded(homework, td_suite, tmp_path_factory):
    school = School(tmp_path_factory.mktemp("nbgrader"), homework)
    school.ours("install")
    school.nbgrader("generate_assignment", "td")
    school.nbgrader("release_assignment", "td")

    school.home = home = school.top / "home"
    home.mkdir()
    (home / "nbgrader_config.py").write_text(CONFIG.format(top=school.top))
    school.nbgrader("fetch_assignment", "td", cwd=home)
    mistaken = filled(school.released, wrong(homework, td_suite), ATTACK)
    (home / "td/td.ipynb").write_text(json.dumps(mistaken))
    school.nbgrader("submit", "td", cwd=home)
    school.nbgrader("collect", "td")

    solved = filled(school.released, right(homework), "It has an estimate.")
    school.hand_in("right", solved)
    school.hand_in("late", solved, LATE)
    school.hand_in("messy", messy(copy.deepcopy(solved)), name="Copy of homework (1).ipynb")
    school.hand_in("empty", filled(school.released, {}))
    school.hand_in("nothing", None)
    with school.book() as book:
        book.update_or_create_assignment("td", duedate=DUE)
    school.said = school.ours("grade")
    return school


@pytest.fixture
def school(graded, tmp_path):
    """A copy, to change."""
    copied = School(tmp_path, graded.assignment)
    ignore = shutil.ignore_patterns("nbgrader_config.py")
    shutil.copytree(graded.root, copied.root, ignore=ignore, dirs_exist_ok=True)
    return copied


def test_scores_equal_those_of_modules(graded, expected):
    scores = {name: result.score for name, result in expected.items()}
    assert graded.scores(ME) == scores | {"why_bootstrap": 0}
    totals = {"right": 100, "messy": 100, "late": 78, "empty": 0, "nothing": 0}
    assert graded.totals() == totals | {ME: pytest.approx(sum(scores.values()))}
    graded.nbgrader("export")
    with (graded.root / "grades.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["student_id"]: round(float(row["score"]), 2) for row in rows} == graded.totals()
    assert {row["max_score"] for row in rows} == {"110.0"}
    with graded.book() as book:
        waiting = {s.student_id for s in book.assignment_submissions("td") if s.needs_manual_grade}
    # Four have a written answer, and a person confirms the zero of one with no notebook.
    assert waiting == {ME, "right", "messy", "late", "nothing"}


def test_the_release_holds_no_solution_and_no_rubric(graded, homework):
    notebook = filled(graded.released, {})
    for name in homework.settings.exercises:
        assert cell_named(notebook, name).source == homework.stub(name).rstrip()
    assert cell_named(notebook, "why_bootstrap").source.startswith("## why_bootstrap\n")
    assert homework.rubric()["why_bootstrap"] not in graded.released.read_text()


def test_validate_passes_the_source_and_explains_a_mistake(graded, expected):
    said = graded.nbgrader("validate", "source/td/td.ipynb", graded.home / "td/td.ipynb")
    assert said.count("Success!") == 1
    assert "Mistake: " + expected["td0_update"].mistakes[0].message[:30] in said


def test_feedback_reaches_the_student_with_their_text_as_text(graded, expected):
    graded.nbgrader("generate_feedback", "td")
    graded.nbgrader("release_feedback", "td")
    assert len(list(graded.top.glob("exchange/rl101/feedback/*.html"))) == 6
    graded.nbgrader("fetch_feedback", "td", cwd=graded.home)
    (path,) = graded.home.glob("td/feedback/*/td.html")
    page = path.read_text()
    assert expected["td0_update"].mistakes[0].message in " ".join(html.unescape(page).split())
    assert "&lt;script&gt;window.attacked" in page
    assert "<script>window.attacked" not in page and "<img src=x" not in page
    late = (graded.root / "feedback/late/td/td.html").read_text()
    assert "Score: 78.0 / 110.0" in late and "2 days late" in late


@contextmanager
def jupyter(school):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", "--port-retries=0", "--IdentityProvider.token=test"]
    log = school.top / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            command, cwd=school.root, env=os.environ | school.env, stderr=file
        )
    try:
        assert eventually(lambda: "is running at" in log.read_text()), log.read_text()
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def test_formgrader_shows_the_results_and_its_marks_survive_a_regrade(school, expected):
    before = school.totals()
    with school.book() as book:
        page_id = book.find_submission_notebook("td", "td", ME).id
    with jupyter(school) as address, chromium() as browser:
        page = browser.new_page(extra_http_headers={"Authorization": "token test"})
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(f"{address}/formgrader/manage_submissions/td")
        expect(page.locator("tr", has_text="messy")).to_contain_text("100 / 110", timeout=60_000)
        expect(page.get_by_text("needs autograding")).to_have_count(0)
        page.screenshot(path=school.top / "submissions.png")
        page.goto(f"{address}/formgrader/submissions/{page_id}/")
        score = f"{expected['td0_update'].score:g}"
        expect(page.locator("input#check_td0_update")).to_have_attribute(
            "placeholder", score, timeout=60_000
        )
        comment = page.locator("#td0_update-comment")
        expect(comment).to_have_attribute("placeholder", re.compile("Mistake: "))
        for selector, text in (
            ("input#why_bootstrap", "7"),
            ("input#check_batch_td", "3"),
            ("#why_bootstrap-comment", "Say what is estimated."),
        ):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.fill(selector, text)
                page.locator(selector).blur()
        page.screenshot(path=school.top / "formgrader.png", full_page=True)
        expect(page.locator(".output_html svg").first).to_be_visible()
        assert "Did not use" not in page.inner_text("body")
        assert ATTACK in page.inner_text("body")
        assert page.evaluate("window.attacked") is None

    assert "0 run, 6 unchanged" in school.ours("grade")
    assert school.totals() == before | {ME: pytest.approx(before[ME] + 10)}
    ours = school.root / f"autograder-results/td/feedback/{ME}.html"
    assert "Say what is estimated." in ours.read_text()


def test_a_regrade_follows_extensions_extra_credit_and_new_answers(school, homework):
    before = school.totals()
    with school.book() as book:
        book.find_submission("td", "late").extension = timedelta(days=1)
        book.find_grade("check_batch_td", "td", "td", "messy").extra_credit = 2
        for student in ("right", "late"):
            grade = book.find_grade("why_bootstrap", "td", "td", student)
            grade.manual_score, grade.needs_manual_grade = 5, False
    school.hand_in("right", filled(school.released, right(homework), "A second thought."))
    school.hand_in("empty", filled(school.released, right(homework)))
    (school.root / "submitted/nothing/td/timestamp.txt").write_text("soon")
    said = school.ours("grade")
    assert school.totals() == before | {"late": 94, "messy": 102, "right": 105, "empty": 100}
    assert "needs another look" in said and "holds no readable time" in said
    with school.book() as book:
        assert book.find_submission("td", "right").needs_manual_grade
        assert not book.find_submission("td", "late").needs_manual_grade


def test_the_courses_own_nesting_exclusions_and_late_plugin_count(school, homework):
    with (school.root / "nbgrader_config.py").open("a") as config:
        config.write(
            "c.CourseDirectory.directory_structure = "
            '"{student_id}/{nbgrader_step}/{assignment_id}"\n'
            'c.CourseDirectory.student_id_exclude = "auditor"\n'
            'c.LateSubmissionPlugin.penalty_method = "zero"\n'
        )
    with school.book() as book:
        for student in school.totals():
            book.remove_submission("td", student)
    solved = filled(school.released, right(homework))
    for student, time in (("ada", DUE), ("ben", LATE), ("auditor", DUE)):
        school.hand_in(student, solved, time, folder=f"{student}/submitted/td")
    school.ours("grade", "--late-penalty", "0")
    assert school.totals() == {"ada": 100, "ben": 0}
    assert (school.root / "ben/autograded/td/td.ipynb").is_file()


def test_plain_autograde_gives_our_scores_and_shows_no_secret(school, graded, expected, homework):
    before = {student: school.scores(student) for student in (ME, "right", "empty")}
    assert school.nbgrader("autograde", "td").count("Skipping existing") == 5
    for student in ("messy", "late", "nothing"):
        shutil.rmtree(school.root / "submitted" / student)
    school.nbgrader("autograde", "td", "--force")
    assert {student: school.scores(student) for student in before} == before
    notebook = filled(school.root / f"autograded/{ME}/td/td.ipynb", {})
    assert cell_named(notebook, "batch_td").source == homework.stub("batch_td")
    shown = "".join(out.get("text", "") for c in notebook.cells for out in c.get("outputs", ()))
    assert "With the hidden checks" in shown
    assert expected["q_learning_step"].counterexample.call not in shown

    school.nbgrader("generate_feedback", "td", "--student", "empty", "--force")
    page = BeautifulSoup((school.root / "feedback/empty/td/td.html").read_text(), "html.parser")
    text = page.get_text()
    assert "Score: 0.0 / 110.0" in text and "def batch_td(" in text
    assert homework.rubric()["why_bootstrap"] not in text
    for name in homework.settings.exercises:
        solution = set(homework.reference(name).splitlines()) - set(
            homework.stub(name).splitlines()
        )
        assert not [line for line in solution if len(line.strip()) > 20 and line.strip() in text]

    school.ours("grade")
    assert {student: school.scores(student) for student in before} == before
    ours = f"autograded/{ME}/td/td.ipynb"
    assert (school.root / ours).read_text() == (graded.root / ours).read_text()


def test_other_points_than_nbgraders_are_refused(school):
    with school.book() as book:
        book.update_or_create_grade_cell("check_batch_td", "td", "td", max_score=5)
    assert "points of check_batch_td" in school.ours("grade", status=2)


def test_a_file_that_nbgrader_would_not_release_is_refused(school):
    with (school.root / "nbgrader_config.py").open("a") as config:
        config.write('c.CourseDirectory.ignore = ["*.suite"]\n')
    assert "would not release it" in school.ours("install", status=2)


def test_installing_again_keeps_an_edited_notebook(school):
    source = school.root / "source/td/td.ipynb"
    source.write_text("edited")
    assert "td.ipynb" in school.ours("install", status=2)
    assert source.read_text() == "edited"
