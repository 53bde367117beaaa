"""`python check.py --experiments`, and what td's experiments show."""

import runpy

import matplotlib
import numpy as np
import pytest


@pytest.fixture(scope="module")
def draw(td):
    matplotlib.use("Agg")
    experiments = runpy.run_path(str(td.folder / "experiments.py"))

    def draw(name, *exercises):
        functions = [runpy.run_path(str(td.reference_file(each)))[each] for each in exercises]
        return experiments[name](*functions).axes

    return draw


def ends(axes):
    return {line.get_label(): line.get_ydata()[-1] for line in axes.lines}


def test_td_beats_monte_carlo_on_the_walk_by_the_known_margin(draw):
    errors = ends(draw("random_walk", "td0_update")[1])
    # Means of 1,000 runs, within four standard errors of a mean of 50.
    assert errors["your TD, α = 0.05"] == pytest.approx(0.036, abs=0.01)
    assert errors["MC, α = 0.01"] == pytest.approx(0.098, abs=0.014)


def test_batch_td_and_monte_carlo_disagree_about_a(draw):
    bars, curves = draw("batch_updating", "batch_td")
    heights = [bar.get_height() for bar in bars.patches]
    assert heights == pytest.approx([0.75, 0.75, 0, 0.75], abs=0.005)
    td, monte_carlo = (line.get_ydata() for line in curves.lines)
    assert np.all(td < monte_carlo)


def test_batch_td_ends_at_certainty_equivalence(draw):
    (axes,) = draw("fixed_point", "batch_td", "certainty_equivalence")
    limits = [segment[0, 1] for segment in axes.collections[0].get_segments()]
    assert list(ends(axes).values()) == pytest.approx(limits, abs=1e-4)


def test_sarsa_earns_more_and_q_learning_walks_the_edge(draw):
    rewards, paths = draw("cliff_walking", "sarsa_step", "q_learning_step")
    sarsa, q_learning = (line.get_ydata()[-80:].mean() for line in rewards.lines)
    assert -37 < sarsa < -22 and -58 < q_learning < -42
    assert list(ends(paths)) == ["your SARSA: 17 steps", "your Q-learning: 13 steps"]


def test_what_can_be_drawn_is_drawn_and_the_rest_is_explained(home):
    home.solve("td0_update", edit=("0.0 if terminated else ", ""))
    home.write("batch_td.py", "def batch_td(*arguments):\n    return 1 / 0\n")
    done = home.python("check.py", "--experiments")
    assert done.returncode == 1 and "Traceback" not in done.stdout
    assert [path.name for path in (home.folder / "plots").iterdir()] == ["random_walk.png"]
    assert "until you fix td0_update" in done.stdout
    assert "Fix batch_td first (crashed)" in done.stdout
    assert "Write sarsa_step and q_learning_step first" in done.stdout


def test_a_function_that_returns_nothing_gets_a_message(home):
    home.write("td0_update.py", "def td0_update(*arguments):\n    pass\n")
    done = home.python("check.py", "--experiments", "td0_update")
    assert "Run the checks of td0_update" in done.stdout and "Traceback" not in done.stdout


def test_without_matplotlib_it_says_what_to_install(home):
    done = home.check("--experiments")
    assert done.returncode == 2 and "pip install matplotlib" in done.stdout


def test_a_slip_in_editing_the_experiments_is_told_with_its_line(home):
    home.write("experiments.py", "RUNS = 5\nALPHA = 0.1 0.2\n")
    done = home.python("check.py", "--experiments")
    assert done.returncode == 2 and "Traceback" not in done.stdout
    assert "experiments.py, line 2: invalid syntax" in done.stdout
