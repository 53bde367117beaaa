import base64
import html
import inspect
import io
import json
import re
import zipfile

import pytest
from click.testing import CliRunner

from autograder.cli import main
from autograder.course import bundled_course
from autograder.course.settings import Question
from autograder.errors import InputError
from autograder.handout import handout_files, write_handout
from autograder.handout.leaks import refuse_leaks
from autograder.handout.sheet import answers_form
from autograder.runtime.show import call_text
from autograder.submissions.written import in_text
from tests.browser import PHONE, chromium, opened, scrolls_sideways

RUBRIC = "Full marks for saying that old returns fade at a geometric rate, so drift is followed."


def release(*arguments):
    return CliRunner().invoke(main, ["release", *map(str, arguments)])


@pytest.mark.parametrize("name", bundled_course().names)
def test_every_assignment_is_released_and_its_references_pass_at_home(home, tmp_path, name):
    assignment = bundled_course().assignment(name)
    home.folder, home.td = tmp_path / name, assignment
    done = release(name, "--out", home.folder, "--course", assignment.course.root)
    assert done.exit_code == 0, done.output
    assert (home.folder / "answers.md").exists() == bool(assignment.settings.questions)
    home.solve()
    checked = home.check("--html")
    assert checked.returncode == 0, checked.stdout


def test_td_carries_only_what_it_needs(td_files):
    packages = {name.split("/")[1] for name in td_files if name.count("/") > 1}
    assert packages == {"feedback", "home", "rl", "runtime"}
    tasks = {name.split("/")[2] for name in td_files if name.startswith("autograder/rl/")}
    assert tasks == {"__init__.py", "pictures.py", "recorded.py", "svg.py", "worlds.py"}


def test_the_sheet_is_whole_on_its_own(td_files, tmp_path):
    (tmp_path / "sheet.html").write_bytes(td_files["sheet.html"])
    with chromium() as browser, opened(browser, tmp_path / "sheet.html", PHONE) as page:
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert len(widths) == 3 and all(widths)
        assert "python check.py --zip" in page.inner_text("main")
        assert not scrolls_sideways(page)


@pytest.fixture
def with_question(td_copy):
    td_copy.settings.questions["tracking"] = Question(points=5, prompt="Why?\n\n## tracking\nSay.")
    (td_copy.solutions / "rubric.toml").write_text(f'tracking = "{RUBRIC}"')
    return td_copy


def test_answers_are_read_back_from_the_form(with_question):
    form = answers_form(with_question)
    assert "> (5 points)" in form
    for text, answer in [(form, ""), (form.replace("YOUR ANSWER HERE", "Because."), "Because.")]:
        assert [each.text for each in in_text("answers.md", text, ["tracking"])] == [answer]


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner.py", text)
    return content.getvalue()


DISGUISES = {
    "plain": str.encode,
    "commented out": lambda code: re.sub(r"(?m)^", "# ", code).encode(),
    "annotated": lambda code: re.sub(r"(?m)$", "  # see the book", code).encode(),
    "renamed": lambda code: re.sub(r"\b(V|state|target|alpha|gamma)\b", r"my_\1", code).encode(),
    "squeezed": lambda code: re.sub(r" ([-+*=]+) ", r"\1", code).encode(),
    "utf-16": lambda code: code.encode("utf-16"),
    "page": lambda code: html.escape(code).encode(),
    "notebook": lambda code: json.dumps({"source": code.splitlines(True)}, indent=1).encode(),
    "base64": lambda code: base64.b64encode(code.encode()),
    "zip": zipped,
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_solution_is_found_in_any_form(td, td_suite, disguise):
    code = td.reference("td0_update").partition("### BEGIN SOLUTION")[2].partition("###")[0]
    with pytest.raises(InputError, match=r"notes.* holds the solution in"):
        refuse_leaks({"notes": DISGUISES[disguise](code)}, td, td_suite)


def test_each_other_secret_is_found(with_question, td_suite):
    td = with_question
    exercise = td_suite.exercises[0]
    hidden = [case for case in exercise.checks[-3].cases if case.driver is None][-1]
    slip = inspect.cleandoc("""
        def halved(V, state, reward):
            for turn in range(3):
                V[state] = V[state] / 2 + reward * turn - min(V) + max(V)
    """)
    (td.solutions / "mistakes" / "more.py").write_text(slip)
    secrets = {
        "the course's seed": f"seed = '{td.course.seed}'".encode(),
        "the rubric of tracking": f"> {RUBRIC}".replace(", ", ",\n> ").encode(),
        "hidden checks": td_suite.to_bytes(),
        "a hidden case of td0_update": call_text("f", None, hidden.args).encode(),
        "the code at .*more.py:1": slip.encode(),
    }
    with pytest.raises(InputError) as refusal:
        refuse_leaks({f"{n}.txt": each for n, each in enumerate(secrets.values())}, td, td_suite)
    for number, secret in enumerate(secrets):
        assert re.search(f"{number}.txt holds {secret}", str(refusal.value))


def test_a_solution_in_the_package_copy_is_found(td, td_suite):
    with pytest.raises(InputError, match="holds the solution"):
        refuse_leaks({"autograder/rl/x.py": td.reference("batch_td").encode()}, td, td_suite)


def test_a_forgotten_backup_stops_the_release(td_copy, tmp_path):
    (td_copy.folder / "batch_td.py.bak").write_text(td_copy.reference("batch_td"))
    done = release("td", "--out", tmp_path / "out", "--course", td_copy.course.root)
    assert done.exit_code == 2 and "batch_td.py.bak holds the solution" in done.output
    assert not (tmp_path / "out").exists()


def test_a_solved_stub_in_the_course_is_not_what_goes_out(td_copy, td_suite):
    td_copy.stub_file("batch_td").write_text(td_copy.reference("batch_td"))
    assert handout_files(td_copy, td_suite)["batch_td.py"].decode() == td_copy.stub("batch_td")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("experiments.py", "from autograder.suite import load_suite", "cannot carry"),
        ("experiments.py", "def plot(td_zero): ...", "td_zero, which is not an exercise"),
        ("check.py", "", "needs this name"),
        ("README.md", "![](figures/lost.svg)", "figures/lost.svg is not in"),
    ],
)
def test_a_fault_in_the_course_is_named(td_copy, td_suite, name, text, cause):
    (td_copy.folder / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        handout_files(td_copy, td_suite)


def test_the_course_itself_is_no_place_for_a_handout(td_copy):
    done = release("td", "--out", td_copy.folder, "--course", td_copy.course.root)
    assert done.exit_code == 2 and not (td_copy.folder / "check.py").exists()


def test_a_second_release_updates_its_own_files_and_keeps_others(tmp_path):
    write_handout({"a.py": b"1", "old.py": b"1", "edited.py": b"1"}, tmp_path)
    (tmp_path / "edited.py").write_text("mine")
    assert write_handout({"a.py": b"2", "autograder/x": b""}, tmp_path) == ["edited.py"]
    assert (tmp_path / "a.py").read_text() == "2" and not (tmp_path / "old.py").exists()
    assert (tmp_path / "edited.py").read_text() == "mine"


@pytest.mark.parametrize("released_before", [True, False])
def test_someones_work_is_never_replaced(tmp_path, released_before):
    if released_before:
        write_handout({"a.py": b"stub"}, tmp_path)
    (tmp_path / "a.py").write_text("my answer")
    with pytest.raises(InputError, match=r"a\.py"):
        write_handout({"b.py": b"", "a.py": b"stub"}, tmp_path)
    assert (tmp_path / "a.py").read_text() == "my answer" and not (tmp_path / "b.py").exists()


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "figures").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match=r"figures/a\.svg"):
        write_handout({"figures/a.svg": b""}, tmp_path / "out")
