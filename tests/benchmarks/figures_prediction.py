"""The references of `prediction` against independently computed figures.

`python -m tests.benchmarks.figures_prediction [RUNS] [--plots DIR]`
"""

import importlib
import inspect
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from autograder.rl import prediction_tasks as tasks
from autograder.rl.recorded import after_each_episode
from autograder.rl.worlds import random_walk, walk_values
from solutions.prediction.batch_mc import batch_mc
from solutions.prediction.constant_alpha_mc import constant_alpha_mc
from solutions.prediction.incremental_mc import incremental_mc
from solutions.prediction.n_step_td import n_step_td
from solutions.prediction.policy_evaluation import policy_evaluation
from solutions.prediction.psec_td import psec_td
from solutions.prediction.td_lambda import td_lambda

IN_THE_DOCS = ("drifting_target", "batch_updating", "n_step_walk", "lambda_walk", "sampling_error")
# Each setting: (best alpha, RMS error).
N_STEP = {
    1: (0.82, 0.347),
    2: (0.58, 0.280),
    4: (0.38, 0.266),
    8: (0.22, 0.279),
    16: (0.14, 0.314),
    32: (0.08, 0.365),
    64: (0.05, 0.418),
    128: (0.03, 0.462),
    256: (0.022, 0.486),
    512: (0.022, 0.491),
}
LAMBDA = {
    0.0: (0.82, 0.347),
    0.4: (0.68, 0.276),
    0.8: (0.32, 0.265),
    0.9: (0.19, 0.293),
    0.95: (0.12, 0.335),
    0.975: (0.07, 0.381),
    0.99: (0.04, 0.435),
    1.0: (0.014, 0.501),
}


class Row(NamedTuple):
    title: str
    computed: list[float]
    computed_runs: int
    samples: np.ndarray
    """By run, then setting."""

    @property
    def ours(self):
        return self.samples.mean(axis=0)

    @property
    def gaps(self):
        """In standard errors of the difference between the two means."""
        share = np.sqrt(1 / len(self.samples) + 1 / self.computed_runs)
        return np.abs(self.ours - self.computed) / (self.samples.std(axis=0, ddof=1) * share)


def rms(tables, true_values):
    return np.sqrt(np.mean((np.asarray(tables)[..., 1:-1] - true_values) ** 2, axis=-1))


def history(learn, start, episodes, *settings):
    return after_each_episode(learn, start.copy(), [[(each,)] for each in episodes], *settings)


def short_walk(runs, rng):
    world, start = random_walk(), np.full(7, 0.5)
    batches = [[world.episode(rng) for _ in range(100)] for _ in range(runs)]

    def errors(estimate, settings):
        return rms([[estimate(each, x) for x in settings] for each in batches], walk_values())

    td = errors(lambda b, a: history(n_step_td, start, b, a, 1.0, 1)[-1], (0.05, 0.1, 0.15))
    yield Row("5-state walk, TD(0), α = 0.05, 0.1, 0.15", [0.036, 0.057, 0.072], 1000, td)
    alphas = (0.01, 0.02, 0.03, 0.04)
    mc = errors(lambda b, a: history(constant_alpha_mc, start, b, a, 1.0)[-1], alphas)
    yield Row("Monte Carlo, α = 0.01 to 0.04", [0.098, 0.084, 0.096, 0.110], 1000, mc)

    sizes = (10, 25, 50, 100)
    td = errors(lambda b, n: psec_td(tasks.without_choices(b[:n]), np.ones((7, 1)), 1.0), sizes)
    yield Row("Batch TD, 10, 25, 50, 100 episodes", [0.120, 0.074, 0.054, 0.038], 1000, td)
    every = errors(lambda b, n: batch_mc(b[:n], 7, 1.0), sizes)
    yield Row("Every-visit batch Monte Carlo", [0.176, 0.112, 0.080, 0.058], 1000, every)
    first = errors(lambda b, n: tasks.averaging(incremental_mc, 7, b[:n], 1.0)[-1], sizes)
    yield Row("First-visit Monte Carlo", [0.149, 0.092, 0.066, 0.047], 1000, first)


def long_walk(runs, rng):
    batches = [[tasks.LONG_WALK.episode(rng) for _ in range(10)] for _ in range(runs)]
    for title, learn, best in (
        ("19-state walk, n = 1, 2, 4, …, 512, at the best α", n_step_td, N_STEP),
        ("λ = 0, 0.4, 0.8, 0.9, 0.95, 0.975, 0.99, 1", td_lambda, LAMBDA),
    ):
        histories = [
            [history(learn, np.zeros(21), batch, alpha, 1.0, x) for x, (alpha, _) in best.items()]
            for batch in batches
        ]
        errors = rms(histories, tasks.LONG_WALK_VALUES).mean(axis=-1)
        yield Row(title, [error for _, error in best.values()], 300, errors)


def gridworld(runs, rng):
    world = tasks.psec_gridworld()
    policy = tasks.uniform_policy(world)
    true_values = policy_evaluation(tasks.model_of(world), policy, 1.0, 1e-10, 10**4)
    batches = [[tasks.decisions(world, rng) for _ in range(50)] for _ in range(runs)]

    def errors(estimate, sizes):
        values = np.array([[estimate(batch[:size]) for size in sizes] for batch in batches])
        return np.mean((values - true_values)[..., : tasks.GRID_GOAL] ** 2, axis=-1)

    def plain_td(batch):
        episodes = [[(state, 0, *rest) for state, _, *rest in each] for each in batch]
        return psec_td(episodes, np.ones((world.n_states, 1)), 1.0)

    td = errors(plain_td, (1, 5, 10, 20, 30, 50))
    title = "Gridworld, batch TD, 1, 5, 10, 20, 30, 50 episodes"
    yield Row(title, [6980, 1447, 672, 328, 217, 130], 1000, td)
    psec = errors(lambda batch: psec_td(batch, policy, 1.0), (1, 5, 10))
    yield Row("PSEC, 1, 5, 10 episodes", [833, 350, 44], 1000, psec)


def experiments():
    """Each experiment's name and figure, drawn with the references."""
    module = importlib.import_module("assignments.prediction.experiments")
    for name, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and not name.startswith("_"):
            references = [
                getattr(importlib.import_module(f"solutions.prediction.{exercise}"), exercise)
                for exercise in inspect.signature(function).parameters
            ]
            yield name, function(*references)


def _numbers(values):
    return ", ".join(f"{value:.3f}" if value < 1 else f"{value:.0f}" for value in values)


@click.command()
@click.argument("runs", default=300)
@click.option("--plots", type=click.Path(file_okay=False, exists=True, path_type=Path))
def main(runs, plots):
    print("| Experiment | Computed | Ours | Largest gap |\n|---|---|---|--:|")
    for part in (short_walk, long_walk, gridworld):
        for row in part(runs, np.random.default_rng(0)):
            cells = row.title, _numbers(row.computed), _numbers(row.ours), f"{row.gaps.max():.1f}"
            print(f"| {' | '.join(cells)} |")
    for name, figure in experiments() if plots else ():
        if name in IN_THE_DOCS:
            figure.savefig(plots / f"prediction_{name}.png", dpi=64)


if __name__ == "__main__":
    main()
