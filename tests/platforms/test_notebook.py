"""The released notebook in a real kernel, and the commands without nbgrader."""

import sys
from functools import cache

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.utils import determine_grade

from autograder.course import bundled_course
from autograder.home.experiments import list_experiments
from autograder.platforms.nbgrader.notebook import release_notebook, source_notebook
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
def handout(tmp_path_factory):
    @cache
    def released(name):
        out = tmp_path_factory.mktemp("handout")
        run("autograder", "release", name, "--out", out, "--notebook", cwd=out)
        return out

    return released


@pytest.fixture(params=bundled_course().names)
def assignment(request):
    return bundled_course().assignment(request.param)


@pytest.fixture
def execute(handout, tmp_path, monkeypatch):
    for name, folder in private_jupyter(tmp_path).items():
        monkeypatch.setenv(name, folder)

    def executed(assignment, sources):
        folder = handout(assignment.name)
        notebook = filled(folder / f"{assignment.name}.ipynb", sources)
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        nbformat.write(notebook, tmp_path / "executed.ipynb")
        assert not [out for out in outputs(notebook) if out.get("name") == "stderr"]
        return notebook

    return executed


def experiments(assignment):
    return list_experiments((assignment.folder / "experiments.py").read_bytes())


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def printed(notebook):
    return "".join(output.get("text", "") for output in outputs(notebook))


def test_the_empty_notebook_runs_and_says_what_to_write(execute, assignment):
    notebook = execute(assignment, {})
    for name in assignment.settings.exercises:
        assert f"{name}: not attempted" in printed(notebook)
        assert determine_grade(cell_named(notebook, f"check_{name}"))[0] == 0
    for experiment in experiments(assignment):
        if experiment.needs:
            # A kernel may send one line in several pieces.
            pieces = cell_named(notebook, f"experiment_{experiment.name}").outputs
            said = "".join(piece.text for piece in pieces)
            assert said in [f"Not drawn. Write {name} first.\n" for name in experiment.needs]


def test_the_solved_notebook_passes_and_draws_each_plot_once(execute, assignment):
    notebook = execute(assignment, right(assignment))
    for name in assignment.settings.exercises:
        assert f"{name}: passed" in printed(notebook)
    for experiment in experiments(assignment):
        (plot,) = cell_named(notebook, f"experiment_{experiment.name}").outputs
        assert "image/png" in plot.data


def test_autograde_away_from_the_hidden_checks_counts_the_public_ones(execute, td, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    noisy = "import logging, warnings\nlogging.basicConfig()\n" + td.reference(
        "sarsa_step"
    ).replace("### BEGIN SOLUTION", "warnings.warn('mind me'), logging.warning('and me')")
    notebook = execute(td, {"td0_update": UNMASKED, "sarsa_step": noisy, "batch_td": ""})
    scores = {
        name: determine_grade(cell_named(notebook, f"check_{name}"))[0]
        for name in td.settings.exercises
    }
    assert 0 < scores.pop("td0_update") < 20
    assert scores.pop("sarsa_step") == 20
    assert set(scores.values()) == {0}
    assert "counts only the public ones" in printed(notebook)


def test_every_assignment_makes_a_notebook_that_reads_back(assignment, tmp_path):
    exercises, questions = list(assignment.settings.exercises), list(assignment.settings.questions)
    path = release_notebook(assignment, tmp_path)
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
    "command",
    ["--help", "gradescope td --out td.zip", "release td --out out", "grade td class", "init new"],
)
def test_other_commands_do_not_import_nbgrader(command, td, td_suite, tmp_path):
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada/td.ipynb").write_text(source_notebook(td))
    assert run(sys.executable, "-c", WITHOUT_NBGRADER, *command.split(), cwd=tmp_path)
