"""The references of `control` against independently computed figures.

`python -m tests.benchmarks.figures_control [RUNS] [--plots DIR]`
"""

from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from assignments.control import experiments
from autograder.rl.runs import episode_totals, greedy_path, learn_on
from autograder.rl.tasks import WINDY_GOAL, windy
from autograder.rl.tictactoe import play_game, win_rate
from autograder.rl.worlds import CLIFF_GOAL, cliff
from solutions.control.afterstate_values import afterstate_values
from solutions.control.model_based_control import model_based_control
from solutions.control.q_learning import q_learning
from solutions.control.sarsa import sarsa


class Row(NamedTuple):
    title: str
    computed: float
    spread: float
    """The standard deviation of one run."""
    computed_runs: int
    samples: list[float]

    @property
    def ours(self):
        return np.mean(self.samples)

    @property
    def gap(self):
        """In standard errors of the difference between the two means."""
        error = self.spread * np.sqrt(1 / len(self.samples) + 1 / self.computed_runs)
        return abs(self.ours - self.computed) / max(error, 1e-9)


def share(title, computed, computed_runs, samples):
    spread = np.sqrt(computed * (100 - computed))
    return Row(f"{title}, %", computed, spread, computed_runs, 100 * np.array(samples))


def learnt(world, goal, learn, episodes, runs):
    """Each run's rewards by episode; and the length of its greedy path, or 0 if that loops."""
    results = [learn_on(world, learn, episodes, 0.1, seed) for seed in range(runs)]
    paths = [greedy_path(world, Q) for Q, _ in results]
    lengths = [(len(path) - 1) * (path[-1] == goal) for path in paths]
    return np.array([episode_totals(steps) for _, steps in results]), np.array(lengths)


def windy_gridworld(runs):
    ends = np.cumsum(-learnt(windy(), WINDY_GOAL, sarsa, 200, runs)[0], axis=1)
    done = (ends <= 8000).sum(axis=1)
    yield Row("Windy, SARSA: episodes done in 8,000 steps", 160, 10, 1000, done)
    last = [(each[n - 1] - each[n - 21]) / 20 for each, n in zip(ends, done, strict=True)]
    yield Row("Mean length of the last 20", 23.2, 3.2, 1000, last)
    _, lengths = learnt(windy(), WINDY_GOAL, sarsa, 170, runs)
    yield share("Greedy path after 170 episodes is shortest", 22, 300, lengths == 15)
    yield share("It loops", 40, 300, lengths == 0)
    _, lengths = learnt(windy(), WINDY_GOAL, q_learning, 170, runs)
    yield share("Q-learning's is shortest", 100, 300, lengths == 15)


def cliff_walking(runs):
    totals, lengths = learnt(cliff(), CLIFF_GOAL, sarsa, 500, runs)
    late = totals[:, 400:].mean(axis=1)
    yield Row("Cliff, SARSA: return in episodes 401 to 500", -26.9, 6.5, 1000, late)
    yield share("Greedy path has 17 steps", 76.6, 1000, lengths == 17)
    yield share("It loops", 16.2, 1000, lengths == 0)
    totals, lengths = learnt(cliff(), CLIFF_GOAL, q_learning, 500, runs)
    yield Row("Cliff, Q-learning: return", -50.0, 7.1, 1000, totals[:, 400:].mean(axis=1))
    yield share("Greedy path has 13 steps", 100, 1000, lengths == 13)


def tic_tac_toe(runs):
    def after_training(seed):
        rng, V = np.random.default_rng(seed), {}
        for _ in range(10_000):
            afterstate_values(V, [play_game(V, 0.1, rng)], 0.1)
        return 100 * win_rate(V)

    rates = [after_training(seed) for seed in range(max(2, runs // 10))]
    yield Row("Tic-tac-toe: greedy wins after 10,000 games, %", 98.2, 0.4, 20, rates)


PARTS = windy_gridworld, cliff_walking, tic_tac_toe


def figures():
    yield "windy", experiments.windy_gridworld(sarsa, q_learning)
    yield "cliff", experiments.cliff_walking(sarsa, q_learning)
    yield "falling_epsilon", experiments.cliff_with_falling_epsilon(sarsa, q_learning)
    yield "planning", experiments.planning_against_learning(model_based_control, q_learning)
    yield "tic_tac_toe", experiments.tic_tac_toe(afterstate_values)


@click.command()
@click.argument("runs", default=200)
@click.option("--plots", type=click.Path(file_okay=False, exists=True, path_type=Path))
def main(runs, plots):
    print("| Experiment | Computed | Ours | Gap |\n|---|--:|--:|--:|")
    for row in (row for part in PARTS for row in part(runs)):
        print(f"| {row.title} | {row.computed:.1f} | {row.ours:.1f} | {row.gap:.1f} |", flush=True)
    for name, figure in figures() if plots else ():
        figure.savefig(plots / f"control_{name}.png", dpi=64)


if __name__ == "__main__":
    main()
