"""The textbook's experiments, run with your functions: `python check.py --experiments`.

Change the settings below and run them again. This file is not graded.
"""

from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from autograder.rl import worlds

Table = NDArray[np.float64]
Function = Callable[..., Any]

SEED = 0
WALK_RUNS, WALK_EPISODES = 50, 100
TD_ALPHAS, MONTE_CARLO_ALPHAS = (0.05, 0.1, 0.15), (0.01, 0.02, 0.04)
BATCH_RUNS, BATCH_SIZES = 20, (5, 10, 25, 50, 100)
CLIFF_RUNS, CLIFF_EPISODES, CLIFF_ALPHA, EPSILON = 16, 500, 0.5, 0.1
# Several times what a right update needs. With a wrong one, the goal may never be found.
CLIFF_STEPS = 80 * CLIFF_EPISODES

BLUE, ORANGE = "#1f64a8", "#c2510a"
WALK = worlds.random_walk()
LETTERS = list("ABCDE")


def random_walk(td0_update: Function) -> Figure:
    """The random walk: TD(0) against Monte Carlo (Example 6.2)."""
    runs = _walks(WALK_RUNS, WALK_EPISODES)
    figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.2), layout="constrained")

    history = _td_history(td0_update, runs[0], 0.1)
    for episodes, marker in zip((0, 1, 10, WALK_EPISODES), ".s^o", strict=True):
        left.plot(LETTERS, history[episodes, 1:-1], marker=marker, label=f"after {episodes}")
    left.plot(LETTERS, worlds.walk_values(), "k--", label="true values")
    _label(left, "Your estimates as episodes go by (one run, α = 0.1)", "state", "value")

    for alpha, style in zip(TD_ALPHAS, ("-", "--", ":"), strict=False):
        errors = [_rms_error(_td_history(td0_update, run, alpha)) for run in runs]
        right.plot(
            np.mean(errors, axis=0), style, color=BLUE, lw=2.2, label=f"your TD, α = {alpha}"
        )
    for alpha, style in zip(MONTE_CARLO_ALPHAS, ("-", "--", ":"), strict=False):
        errors = [_rms_error(_monte_carlo_history(run, alpha)) for run in runs]
        right.plot(np.mean(errors, axis=0), style, color=ORANGE, lw=1, label=f"MC, α = {alpha}")
    right.set_ylim(bottom=0)
    _label(right, f"Error, averaged over {WALK_RUNS} runs", "episodes", "RMS error")
    return figure


def batch_updating(batch_td: Function) -> Figure:
    """Batch TD against batch Monte Carlo (Example 6.4 and Figure 6.2)."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.2), layout="constrained")
    methods: list[tuple[str, Function, str, str, str]] = [
        ("your batch TD", lambda batch, n: _converged(batch_td, batch, n), BLUE, "o-", ""),
        ("batch Monte Carlo", _mean_outcome, ORANGE, "s--", "//"),
    ]
    runs = _walks(BATCH_RUNS, max(BATCH_SIZES))
    for index, (name, estimate, colour, style, hatch) in enumerate(methods):
        values, places = estimate(worlds.ab_batch(), 3)[:2], np.arange(2) + 0.36 * (index - 0.5)
        bars = left.bar(places, values, 0.34, color=colour, hatch=hatch, ec="white", label=name)
        left.bar_label(bars, fmt="%.2f")
        errors = [
            np.mean([_rms_error(estimate(run[:size], WALK.n_states)) for run in runs])
            for size in BATCH_SIZES
        ]
        right.plot(BATCH_SIZES, errors, style, color=colour, label=name)
    left.set_xticks([0, 1], ["A", "B"])
    left.margins(y=0.35)
    right.set_ylim(bottom=0)
    _label(left, "The eight A/B episodes", "state", "value")
    _label(right, f"The random walk, averaged over {BATCH_RUNS} runs", "episodes", "RMS error")
    return figure


def fixed_point(batch_td: Function, certainty_equivalence: Function) -> Figure:
    """Batch TD converges to the certainty-equivalence estimate (Section 6.3)."""
    (batch,) = _walks(1, 20)
    sweeps = np.unique(np.geomspace(1, 300, 30).astype(int)).tolist()
    alpha = _stable_alpha(batch, WALK.n_states)
    values = np.array([batch_td(batch, WALK.n_states, alpha, 1.0, 1e-12, n) for n in sweeps])
    limits = np.asarray(certainty_equivalence(batch, WALK.n_states, 1.0))[1:-1]

    figure, axes = plt.subplots(figsize=(7, 4.4), layout="constrained")
    axes.semilogx(sweeps, values[:, 1:-1], color=BLUE)[0].set_label("your batch TD")
    axes.hlines(limits, 1, 300, ORANGE, "dashed", label="your certainty equivalence")
    for letter, limit in zip(LETTERS, limits, strict=True):
        axes.text(320, limit, letter, va="center")
    _label(axes, "Twenty episodes of the random walk", "sweeps", "value", "lower right")
    return figure


def cliff_walking(sarsa_step: Function, q_learning_step: Function) -> Figure:
    """SARSA against Q-learning on the cliff (Example 6.6)."""

    def off_policy(Q: Table, *step: Any) -> Any:
        return q_learning_step(Q, *step[:4], *step[5:])  # without the next action

    figure, (top, bottom) = plt.subplots(
        2, figsize=(8, 7), height_ratios=(4, 3), layout="constrained"
    )
    _draw_cliff(bottom)
    for name, update, colour, style in (
        ("your SARSA", sarsa_step, BLUE, "-"),
        ("your Q-learning", off_policy, ORANGE, "--"),
    ):
        runs = [_walk_the_cliff(update, SEED + run) for run in range(CLIFF_RUNS)]
        totals = np.mean([rewards for _, rewards in runs], axis=0)
        smooth = np.convolve(totals, np.ones(20) / 20, "valid")
        late = totals[-100:].mean()
        outcome = "lost its way" if np.isnan(late) else f"{late:.0f} in the last 100 episodes"
        top.plot(np.arange(len(smooth)) + 20, smooth, style, c=colour, label=f"{name}: {outcome}")

        path = _greedy_path(np.mean([Q for Q, _ in runs], axis=0))
        rows, columns = np.divmod(path, worlds.CLIFF_SHAPE[1])
        length = f"{len(path) - 1} steps" if path[-1] == worlds.CLIFF_GOAL else "never arrives"
        shift = 0.1 if style == "-" else -0.1
        bottom.plot(
            columns - shift, rows - shift, style, c=colour, lw=2.5, label=f"{name}: {length}"
        )
    top.set(xlim=(0, CLIFF_EPISODES), ylim=(-120, 0))
    title = f"While exploring (ε = {EPSILON}), averaged over {CLIFF_RUNS} runs"
    _label(top, title, "episode", "sum of rewards", "lower right")
    bottom.set_title("The greedy path afterwards, by the runs' average table")
    bottom.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False)
    return figure


def _label(axes: Axes, title: str, x: str, y: str, legend: Any = "best") -> None:
    axes.set(title=title, xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc=legend, frameon=False)


def _walks(runs: int, episodes: int) -> list[list[worlds.Episode]]:
    rng = np.random.default_rng(SEED)
    return [[WALK.episode(rng) for _ in range(episodes)] for _ in range(runs)]


def _rms_error(values: Table) -> Any:
    return np.sqrt(np.mean((values[..., 1:-1] - worlds.walk_values()) ** 2, axis=-1))


def _td_history(td0_update: Function, episodes: list[worlds.Episode], alpha: float) -> Table:
    history = [np.array([0, 0.5, 0.5, 0.5, 0.5, 0.5, 0])]
    for episode in episodes:
        V = history[-1].copy()
        for step in episode:
            V = np.asarray(td0_update(V, *step, alpha, 1.0), dtype=float)
        history.append(V)
    return np.array(history)


def _visits(episode: worlds.Episode, n_states: int) -> NDArray[np.intp]:
    return np.bincount([step[0] for step in episode], minlength=n_states)


def _monte_carlo_history(episodes: list[worlds.Episode], alpha: float) -> Table:
    """A shortcut that holds only here: every return of an episode is its last reward."""
    history = [np.full(WALK.n_states, 0.5)]
    for episode in episodes:
        outcome, kept = episode[-1][1], (1 - alpha) ** _visits(episode, WALK.n_states)
        history.append(kept * history[-1] + (1 - kept) * outcome)
    return np.array(history)


def _mean_outcome(batch: list[worlds.Episode], n_states: int) -> Table:
    """Every-visit batch Monte Carlo, by the same shortcut."""
    visits = np.array([_visits(episode, n_states) for episode in batch])
    outcomes = np.array([episode[-1][1] for episode in batch])
    return np.asarray(outcomes @ visits / np.maximum(visits.sum(axis=0), 1))


def _stable_alpha(batch: list[worlds.Episode], n_states: int) -> float:
    return 1 / int(np.sum([_visits(episode, n_states) for episode in batch], axis=0).max())


def _converged(batch_td: Function, batch: list[worlds.Episode], n_states: int) -> Table:
    return np.asarray(batch_td(batch, n_states, _stable_alpha(batch, n_states), 1.0, 3e-4, 200))


def _walk_the_cliff(update: Function, seed: int) -> tuple[Table, Table]:
    """The table that `update` learns, and each episode's sum of rewards."""
    cliff, rng = worlds.cliff(), np.random.default_rng(seed)
    Q, totals = np.zeros((cliff.n_states, cliff.n_actions)), np.full(CLIFF_EPISODES, np.nan)

    def choose(cell: int) -> int:
        row = Q[cell].tolist()
        best = [move for move, value in enumerate(row) if value == max(row)]
        moves = best if best and rng.random() >= EPSILON else range(len(row))
        return moves[int(rng.random() * len(moves))]

    episode, total, cell, move = 0, 0.0, cliff.start, choose(cliff.start)
    for _ in range(CLIFF_STEPS):
        reached, reward, ended = cliff.step(cell, move, rng)
        planned = choose(reached)
        step = (cell, move, reward, reached, planned, ended)
        Q = np.asarray(update(Q, *step, CLIFF_ALPHA, 1.0), dtype=float)
        total, cell, move = total + reward, reached, planned
        if ended:
            totals[episode] = total
            episode, total, cell, move = episode + 1, 0.0, cliff.start, choose(cliff.start)
            if episode == CLIFF_EPISODES:
                break
    return Q, totals


def _greedy_path(Q: Table) -> list[int]:
    cliff = worlds.cliff()
    path = [cliff.start]
    while path[-1] != worlds.CLIFF_GOAL and path[-1] not in path[:-1]:
        (outcome,) = cliff.outcomes[path[-1]][int(Q[path[-1]].argmax())]
        path.append(outcome.next_state)
    return path


def _draw_cliff(axes: Axes) -> None:
    rows, columns = worlds.CLIFF_SHAPE
    is_cliff = np.isin(np.arange(rows * columns), worlds.CLIFF_CELLS).reshape(rows, columns)
    axes.imshow(is_cliff, cmap="Greys", vmax=3)
    axes.hlines(np.arange(rows - 1) + 0.5, -0.5, columns - 0.5, "0.85", lw=0.8)
    axes.vlines(np.arange(columns - 1) + 0.5, -0.5, rows - 1.5, "0.85", lw=0.8)
    for column, name in ((0, "start"), (5.5, "the cliff"), (11, "goal")):
        axes.text(column, 3.4 if name != "the cliff" else 3.1, name, ha="center")
    axes.set(xticks=[], yticks=[])
