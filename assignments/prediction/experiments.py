"""The lectures' experiments, run with your functions: `python check.py --experiments`.

Change the settings below and run them again. This file is not graded.
"""

from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from autograder.rl import prediction_tasks as tasks
from autograder.rl import worlds

Table = NDArray[np.float64]
Function = Callable[..., Any]

SEED = 0
DAYS, DRIFT_ALPHAS = 300, (0.05, 0.4)
BATCH_RUNS, BATCH_SIZES = 60, (5, 10, 25, 50, 100)
SWEEPS = (1, 3, 10, 2000)
RING_RUNS, RING_STEPS, RING_ALPHAS, RING_GAMMA = 12, 20_000, (0.02, 0.08, 0.3), 0.9
WALK_RUNS, WALK_EPISODES = 16, 10
WALK_ALPHAS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0)
NS, LAMBDAS = (1, 2, 4, 16, 64), (0.0, 0.4, 0.8, 0.95, 1.0)
PSEC_RUNS, PSEC_SIZES = 30, (1, 2, 5, 10, 15, 20, 30, 50)

# Curves differ in dash and marker as well as colour, so that they read in grey too.
STYLES: list[dict[str, Any]] = [
    {"color": "#1f64a8", "linestyle": "-", "marker": "o"},
    {"color": "#c2510a", "linestyle": "--", "marker": "s"},
    {"color": "#2a7f3f", "linestyle": "-.", "marker": "^"},
    {"color": "#7a4a9e", "linestyle": ":", "marker": "D"},
    {"color": "#555555", "linestyle": "-", "marker": "x"},
]


def drive_home(constant_alpha_mc: Function, n_step_td: Function) -> Figure:
    """The drive home: what Monte Carlo and TD(0) would change (Figure 6.1)."""
    predicted = np.array(tasks.DRIVE_PREDICTIONS)
    gone = np.cumsum([0.0, *(step[1] for step in tasks.drive_home())])
    places = [*tasks.DRIVE_PLACES, "home"]
    results = {
        "Your Monte Carlo": constant_alpha_mc(predicted.copy(), tasks.drive_home(), 1.0, 1.0),
        "Your TD (n = 1)": n_step_td(predicted.copy(), tasks.drive_home(), 1.0, 1.0, 1),
    }
    figure, panels = plt.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")
    for axes, (name, learnt) in zip(panels, results.items(), strict=True):
        axes.plot(places, gone + predicted, label="before", **STYLES[0])
        axes.plot(places, gone + learnt, label="after", **_style(1, linestyle="none"))
        axes.vlines(places, gone + predicted, gone + learnt, STYLES[1]["color"], "dashed")
        _label(axes, f"{name}, α = 1", "place", "predicted total minutes", "lower right")
    return figure


def drifting_target(incremental_mc: Function, constant_alpha_mc: Function) -> Figure:
    """A drifting target: the step size 1/n against a constant one (Section 2.5)."""
    means, days = tasks.drifting_target(DAYS, np.random.default_rng(SEED))
    figure, axes = plt.subplots(figsize=(8, 4.4), layout="constrained")
    axes.plot([day[0][1] for day in days], ".", color="0.8", label="each day's return")
    axes.plot(means, color="black", linewidth=1, label="true value")
    averages = tasks.averaging(incremental_mc, 2, [list(day) for day in days], 1.0)
    axes.plot(averages[:, 0], label="your 1/n", linewidth=2, **_style(0, marker=""))
    for index, alpha in enumerate(DRIFT_ALPHAS, start=1):
        history = _history(constant_alpha_mc, np.array([30.0, 0.0]), days, alpha, 1.0)
        axes.plot(history[:, 0], label=f"your α = {alpha}", **_style(index, marker=""))
    _label(axes, "Roadworks make the commute longer", "day", "minutes")
    return figure


def batch_updating(batch_mc: Function, psec_td: Function) -> Figure:
    """Batch Monte Carlo against batch TD (Example 6.4 and Figure 6.2)."""
    methods: dict[str, Function] = {
        "your batch TD (PSEC with one action)": lambda batch, n_states: psec_td(
            tasks.without_choices(batch), np.ones((n_states, 1)), 1.0
        ),
        "your batch Monte Carlo": lambda batch, n_states: batch_mc(
            [list(episode) for episode in batch], n_states, 1.0
        ),
    }
    runs = _walks(worlds.random_walk(), BATCH_RUNS, max(BATCH_SIZES))
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    for index, (name, estimate) in enumerate(methods.items()):
        values, places = estimate(worlds.ab_batch(), 3)[:2], np.arange(2) + 0.36 * (index - 0.5)
        colour, hatch = STYLES[index]["color"], "//" * index
        bars = left.bar(places, values, 0.34, color=colour, hatch=hatch, ec="white", label=name)
        left.bar_label(bars, fmt="%.2f")
        estimates = np.array([[estimate(run[:size], 7) for size in BATCH_SIZES] for run in runs])
        errors = _rms(estimates[..., 1:-1] - worlds.walk_values()).mean(axis=0)
        right.plot(BATCH_SIZES, errors, label=name, **STYLES[index])
    left.set_xticks([0, 1], ["A", "B"])
    left.margins(y=0.4)
    right.set_ylim(bottom=0)
    _label(left, "The eight A/B episodes", "state", "value", "upper left")
    _label(right, f"The five-state walk, averaged over {BATCH_RUNS} runs", "episodes", "RMS error")
    return figure


def sweeps(policy_evaluation: Function) -> Figure:
    """Dynamic programming on the gridworld, sweep by sweep (Section 4.1)."""
    figure, panels = plt.subplots(1, len(SWEEPS), figsize=(11, 3), layout="constrained")
    for axes, limit in zip(panels, SWEEPS, strict=True):
        values = _evaluated(policy_evaluation, tasks.psec_gridworld(), 1.0, limit)
        grid = values.reshape(tasks.GRID_SHAPE)
        axes.imshow(grid, cmap="Blues", vmin=-20, vmax=120)
        for (row, column), value in np.ndenumerate(grid):
            axes.text(column, row, f"{value:.1f}", ha="center", va="center")
        axes.set(title=f"Your values, max_sweeps = {limit}", xticks=[], yticks=[])
        axes.title.set_fontsize(10)
    return figure


def continuing_task(continuing_td: Function, policy_evaluation: Function) -> Figure:
    """TD(0) on the ring, a task without an end (Section 6.2)."""
    ring, rng, piece = tasks.ring(), np.random.default_rng(SEED), 250
    true_values = _evaluated(policy_evaluation, ring, RING_GAMMA, 1000)
    times, start = np.arange(piece, RING_STEPS + 1, piece), np.zeros(ring.n_states)
    streams = [tasks.stream(ring, RING_STEPS, rng) for _ in range(RING_RUNS)]
    runs = [[steps[time - piece : time] for time in times] for steps in streams]
    figure, axes = plt.subplots(figsize=(8, 4.4), layout="constrained")
    for index, alpha in enumerate(RING_ALPHAS):
        histories = [_history(continuing_td, start, run, alpha, RING_GAMMA) for run in runs]
        errors = _rms(np.array(histories) - true_values).mean(axis=0)
        axes.plot(times, errors, label=f"α = {alpha}", **_style(index, marker=""))
    axes.set_ylim(bottom=0)
    title = f"Your TD(0) against your dynamic programming, averaged over {RING_RUNS} runs"
    _label(axes, title, "steps", "RMS error")
    return figure


def n_step_walk(n_step_td: Function) -> Figure:
    """n-step TD on the 19-state walk (Figure 7.2)."""
    return _over_step_sizes(n_step_td, "n", NS)


def lambda_walk(td_lambda: Function) -> Figure:
    """TD(λ) on the 19-state walk (Figure 12.6)."""
    return _over_step_sizes(td_lambda, "λ", LAMBDAS)


def sampling_error(psec_td: Function, policy_evaluation: Function) -> Figure:
    """PSEC against plain batch TD on the gridworld (Pavse et al. 2020)."""
    world, rng = tasks.psec_gridworld(), np.random.default_rng(SEED)
    true_values = _evaluated(policy_evaluation, world, 1.0, 10_000)
    runs = [[tasks.decisions(world, rng) for _ in range(max(PSEC_SIZES))] for _ in range(PSEC_RUNS)]
    policies = {
        "plain batch TD (actions forgotten)": np.ones((world.n_states, 1)),
        "your PSEC": tasks.uniform_policy(world),
    }
    figure, axes = plt.subplots(figsize=(7, 4.4), layout="constrained")
    for (name, policy), style in zip(policies.items(), STYLES[1::-1], strict=True):
        n_actions = policy.shape[1]
        seen = [[[(s, a % n_actions, *rest) for s, a, *rest in e] for e in run] for run in runs]
        values = np.array(
            [[psec_td(run[:n], policy.copy(), 1.0) for n in PSEC_SIZES] for run in seen]
        )
        errors = np.mean((values - true_values)[..., : tasks.GRID_GOAL] ** 2, axis=(0, 2))
        axes.plot(PSEC_SIZES, errors, label=name, **style)
    axes.set_yscale("symlog", linthresh=1)
    axes.set_ylim(bottom=-0.2)
    _label(
        axes, f"Averaged over {PSEC_RUNS} batches", "episodes in the batch", "mean squared error"
    )
    return figure


def _over_step_sizes(learn: Function, name: str, settings: tuple[float, ...]) -> Figure:
    runs = _walks(tasks.LONG_WALK, WALK_RUNS, WALK_EPISODES)
    start = np.zeros(tasks.LONG_WALK.n_states)

    def error(alpha: float, setting: float) -> float:
        # Long traces with a large α diverge.
        with np.errstate(all="ignore"):
            histories = np.array([_history(learn, start, run, alpha, 1.0, setting) for run in runs])
            return float(np.fmin(_rms(histories[..., 1:-1] - tasks.LONG_WALK_VALUES).mean(), 1))

    figure, axes = plt.subplots(figsize=(7.5, 4.4), layout="constrained")
    for index, setting in enumerate(settings):
        errors = [error(alpha, setting) for alpha in WALK_ALPHAS]
        axes.plot(WALK_ALPHAS, errors, label=f"{name} = {setting:g}", **_style(index, markersize=4))
    axes.set_ylim(0.2, 0.6)
    title = f"The first {WALK_EPISODES} episodes, averaged over {WALK_RUNS} runs"
    _label(axes, title, "α", "RMS error")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    return figure


def _history(learn: Function, start: Table, experience: list[Any], *settings: float) -> Table:
    """A row for the table after each episode, or each piece of a stream."""
    rows = [start]
    for steps in experience:
        rows.append(np.array(learn(rows[-1].copy(), list(steps), *settings), dtype=float))
    return np.array(rows[1:])


def _evaluated(policy_evaluation: Function, world: worlds.World, gamma: float, limit: int) -> Table:
    model, policy = tasks.model_of(world), tasks.uniform_policy(world)
    return np.array(policy_evaluation(model, policy, gamma, 1e-9, limit), dtype=float)


def _walks(world: worlds.World, runs: int, episodes: int) -> list[list[worlds.Episode]]:
    rng = np.random.default_rng(SEED)
    return [[world.episode(rng) for _ in range(episodes)] for _ in range(runs)]


def _rms(errors: Table) -> Any:
    return np.sqrt(np.mean(errors**2, axis=-1))


def _style(index: int, **changes: Any) -> dict[str, Any]:
    return STYLES[index % len(STYLES)] | changes


def _label(axes: Axes, title: str, x: str, y: str, legend: Any = "best") -> None:
    axes.set(title=title, xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc=legend, frameon=False)
