"""The lectures' control experiments, drawn from your own functions."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from autograder.rl.runs import episode_totals, greedy_path, learn_on
from autograder.rl.tasks import WIND, WINDY_GOAL, WINDY_SHAPE, task
from autograder.rl.tictactoe import play_game, win_rate
from autograder.rl.worlds import CLIFF_CELLS, CLIFF_GOAL, CLIFF_SHAPE

_Function = Callable[..., Any]
_STYLES: dict[str, dict[str, Any]] = {
    "SARSA": {"color": "#1f5f9f", "linestyle": "-"},
    "Q-learning": {"color": "#b3400c", "linestyle": "--"},
}
_RUNS = 6
_EPISODES = 500


def windy_gridworld(sarsa: _Function, q_learning: _Function) -> Figure:
    """SARSA and Q-learning in the windy gridworld (Example 6.5)"""
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.8), layout="constrained")
    paths = {}
    for name, learn in zip(_STYLES, (sarsa, q_learning), strict=True):
        Q, steps = learn_on(task("windy").world, learn, 170, 0.1, seed=2)
        ends = np.cumsum(-episode_totals(steps))
        left.plot([0, *ends], range(len(ends) + 1), label=name, **_STYLES[name])
        paths[name] = greedy_path(task("windy").world, Q)
    left.set(xlabel="Steps", ylabel="Episodes finished", title="One run, ε = 0.1, α = 0.5")
    left.legend()
    _draw_paths(right, WINDY_SHAPE, WINDY_GOAL, paths)
    right.set_xticks(range(len(WIND)), list(map(str, WIND)))
    right.set(title="Greedy paths after 170 episodes", xlabel="Upward wind")
    return figure


def cliff_walking(sarsa: _Function, q_learning: _Function) -> Figure:
    """SARSA against Q-learning on the cliff (Example 6.6)"""
    return _on_the_cliff("ε = 0.1", {"SARSA": sarsa, "Q-learning": q_learning}, 0.1)


def cliff_with_falling_epsilon(sarsa: _Function, q_learning: _Function) -> Figure:
    """The cliff again, while ε falls to 0

    Your loops never change ε. Here it is a NumPy scalar array, which the env lowers in place
    between episodes. That cannot reach a loop that makes its own copy, as `float(epsilon)` does.
    """
    learners = {"SARSA": sarsa, "Q-learning": q_learning}
    deaf = [name for name, learn in learners.items() if not _hears_changes(learn)]
    falling = np.interp(range(_EPISODES), [0, 400], [0.1, 0])
    hearing = {name: learn for name, learn in learners.items() if name not in deaf}
    figure = _on_the_cliff("ε from 0.1 to 0 at episode 400", hearing, falling.tolist())
    if deaf:
        figure.suptitle(f"Left out, as it does not read `epsilon` afresh: {', '.join(deaf)}")
    return figure


def planning_against_learning(model_based_control: _Function, q_learning: _Function) -> Figure:
    """Planning against Q-learning, on the very same random steps"""
    world = task("cliff").world
    starts = range(world.start + 1)
    amounts = [10, 20, 30, 40, 60, 80]

    def share_shortest(Q: Any) -> float:
        paths = [greedy_path(world._replace(start=start), Q) for start in starts]
        shortest = [14 - start // 12 - start % 12 for start in starts[:-1]] + [13]
        pairs = zip(paths, shortest, strict=True)
        return float(np.mean([p[-1] == CLIFF_GOAL and len(p) == n + 1 for p, n in pairs]))

    shares = np.zeros((len(amounts), _RUNS, 2))
    for index, run in np.ndindex(shares.shape[:2]):
        order = np.random.default_rng(run).permutation(starts).tolist()
        Q, steps = learn_on(world, q_learning, amounts[index], 1.0, run, 0.9, 50, order)
        planned = model_based_control([step[:5] for step in steps], *Q.shape, 0.9)
        shares[index, run] = share_shortest(planned), share_shortest(Q)
    figure, axes = plt.subplots(figsize=(6.4, 3.8), layout="constrained")
    planning, learning = 100 * shares.mean(axis=1).T
    axes.plot(amounts, planning, "o-", color="#2e7d32", label="Planning in the estimated model")
    axes.plot(amounts, learning, marker="s", label="Q-learning", **_STYLES["Q-learning"])
    axes.set(xlabel="Random episodes of up to 50 steps", ylabel="Starts with a shortest path, %")
    axes.set(title=f"The cliff, γ = 0.9, mean of {_RUNS} runs", ylim=(-2, 102))
    axes.legend()
    return figure


def tic_tac_toe(afterstate_values: _Function) -> Figure:
    """Afterstate values learn to beat a random opponent"""
    rng = np.random.default_rng(0)
    V: dict[str, float] = {}
    rates = {0: win_rate(V)}
    for played in range(10, 10_001, 10):
        V = afterstate_values(V, [play_game(V, 0.1, rng) for _ in range(10)], 0.1)
        if played % 500 == 0 or played in (100, 250):
            rates[played] = win_rate(V)
    figure, axes = plt.subplots(figsize=(6.4, 3.8), layout="constrained")
    axes.plot(list(rates), list(rates.values()), "o-", color="#1f5f9f", label="Greedy in your V")
    axes.axhline(191 / 192, color="#444", linestyle="--", label="Best possible")
    axes.set(xlabel="Games", ylabel="X's chance of winning", title="Tic-tac-toe, α = ε = 0.1")
    axes.legend(loc="lower right")
    return figure


def _hears_changes(learn: _Function) -> bool:
    _, steps = learn_on(task("close arms").world, learn, 300, [1.0] * 30 + [0.0] * 270, seed=0)
    return len({step[1] for step in steps[-30:]}) < 4


def _on_the_cliff(
    setting: str, learners: dict[str, _Function], epsilon: float | Sequence[float]
) -> Figure:
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.8), layout="constrained")
    world, paths = task("cliff").world, {}
    for name, learn in learners.items():
        runs = [learn_on(world, learn, _EPISODES, epsilon, seed) for seed in range(_RUNS)]
        totals = np.mean([episode_totals(steps) for _, steps in runs], axis=0)
        label = f"{name}: {totals[-100:].mean():.0f} over the last 100"
        smooth = totals.reshape(-1, 10).mean(axis=1)
        left.plot(range(10, _EPISODES + 1, 10), smooth, label=label, **_STYLES[name])
        paths[name] = greedy_path(world, runs[0][0])
    left.set(xlabel="Episodes", ylabel="Reward per episode", ylim=(-100, 0))
    left.set(title=f"{setting}, mean of {_RUNS} runs")
    if learners:
        left.legend(loc="lower right")
    _draw_paths(right, CLIFF_SHAPE, CLIFF_GOAL, paths, CLIFF_CELLS)
    right.set(title="Greedy paths after the first run")
    return figure


def _draw_paths(
    axes: Axes,
    shape: tuple[int, int],
    goal: int,
    paths: dict[str, list[int]],
    shaded: Sequence[int] = (),
) -> None:
    cells = np.isin(range(shape[0] * shape[1]), shaded).reshape(shape)
    edges = np.arange(shape[1] + 1) - 0.5, np.arange(shape[0] + 1) - 0.5
    axes.pcolormesh(*edges, cells, cmap="Greys", vmin=0, vmax=2.5, edgecolor="#ccc", linewidth=0.5)
    axes.text(goal % shape[1], goal // shape[1], "G", ha="center", va="center", weight="bold")
    for shift, (name, path) in zip((-0.2, 0.2), paths.items(), strict=False):
        rows, columns = np.divmod(path, shape[1])
        result = f"{len(path) - 1} steps" if path[-1] == goal else "goes in circles"
        axes.plot(columns + shift, rows + shift, label=f"{name}: {result}", **_STYLES[name])
        axes.text(columns[0], rows[0], "S", ha="center", va="center", weight="bold")
    axes.set(aspect="equal", xticks=[], yticks=[], ylim=(shape[0] - 0.5, -0.5))
    if paths:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2, frameon=False)
