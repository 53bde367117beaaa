"""The released notebook in a real kernel, and the commands without nbgrader."""

import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.utils import determine_grade

from autograder.course import bundled_course
from autograder.home.experiments import list_experiments
from autograder.platforms.nbgrader.notebook import release_notebook
from autograder.submissions import single_submission, unpack

from .school import cell_named, filled, private_jupyter
from .work import UNMASKED, right, run

WITHOUT_NBGRADER = """
import sys
sys.modules["nbgrader"] = sys.modules["nbformat"] = None
from autograder.cli import main
main()
"""


@pytest.fixture(scope="module")
def handout(homework, tmp_path_factory):
    out = tmp_path_factory.mktemp("handout")
    course = homework.course.root
    run("autograder", "release", "td", "--out", out, "--notebook", "--course", course)
    return out


@pytest.fixture
def execute(handout, tmp_path, monkeypatch):
    for name, folder in private_jupyter(tmp_path).items():
        monkeypatch.setenv(name, folder)

    def executed(sources):
        notebook = filled(handout / "td.ipynb", sources)
        NotebookClient(notebook, resources={"metadata": {"path": handout}}).execute()
        nbformat.write(notebook, tmp_path / "executed.ipynb")
        assert not [out for out in outputs(notebook) if out.get("name") == "stderr"]
        return notebook

    return executed


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def printed(notebook):
    return "".join(output.get("text", "") for output in outputs(notebook))


def test_the_empty_notebook_runs_and_says_what_to_write(execute, homework):
    notebook = execute({})
    for name in homework.settings.exercises:
        assert f"{name}: not attempted" in printed(notebook)
        assert determine_grade(cell_named(notebook, f"check_{name}"))[0] == 0
    assert "Not drawn. Write td0_update first." in printed(notebook)
    assert not [output for output in outputs(notebook) if output.output_type == "display_data"]


def test_the_solved_notebook_passes_and_draws_each_plot_once(execute, homework):
    notebook = execute(right(homework))
    for name in homework.settings.exercises:
        assert f"{name}: passed" in printed(notebook)
    for experiment in list_experiments((homework.folder / "experiments.py").read_bytes()):
        (plot,) = cell_named(notebook, f"experiment_{experiment.name}").outputs
        assert "image/png" in plot.data


def test_autograde_away_from_the_hidden_checks_counts_the_public_ones(
    execute, homework, monkeypatch
):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    noisy = "import logging, warnings\nlogging.basicConfig()\n" + homework.reference(
        "sarsa_step"
    ).replace("### BEGIN SOLUTION", "warnings.warn('mind me'), logging.warning('and me')")
    notebook = execute({"td0_update": UNMASKED, "sarsa_step": noisy, "batch_td": ""})
    scores = {
        name: determine_grade(cell_named(notebook, f"check_{name}"))[0]
        for name in homework.settings.exercises
    }
    assert 0 < scores.pop("td0_update") < 20
    assert scores.pop("sarsa_step") == 20
    assert set(scores.values()) == {0}
    assert "counts only the public ones" in printed(notebook)


@pytest.mark.parametrize("name", bundled_course().names)
def test_every_assignment_makes_a_notebook_that_reads_back(name, tmp_path):
    assignment = bundled_course().assignment(name)
    exercises, questions = list(assignment.settings.exercises), list(assignment.settings.questions)
    path = release_notebook(assignment, None, tmp_path)
    notebook = filled(path, right(assignment))
    nbformat.validate(notebook)
    MetadataValidator().validate_nb(notebook)
    marks = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    assert sum(each.get("points", 0) for each in marks) == assignment.settings.points
    figures = (assignment.folder / "README.md").read_text().count("](figures/")
    assert path.read_text().count("data:image/svg+xml") == figures
    assert not unpack(single_submission(path), exercises, questions).written

    for question in questions:
        cell_named(notebook, question).source += f"\n\nOn {question}."
    nbformat.write(notebook, path)
    unpacked = unpack(single_submission(path), exercises, questions)
    assert list(unpacked.work.entries) == exercises
    assert unpacked.written == {question: f"On {question}." for question in questions}


@pytest.mark.parametrize(
    "command", ["nbgrader install td", "nbgrader grade td", "release td --notebook --out out"]
)
def test_without_nbgrader_the_extra_is_named(command, td_suite, tmp_path):
    said = run(sys.executable, "-c", WITHOUT_NBGRADER, *command.split(), cwd=tmp_path, status=2)
    assert "pip install '.[nbgrader]'" in said
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "command", ["--help", "nbgrader --help", "gradescope td --out td.zip", "release td --out out"]
)
def test_other_commands_do_not_import_nbgrader(command, td_suite, tmp_path):
    assert run(sys.executable, "-c", WITHOUT_NBGRADER, *command.split(), cwd=tmp_path)
