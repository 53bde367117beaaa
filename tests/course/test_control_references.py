"""The references of `control` agree with things that they did not produce."""

import itertools
from collections import Counter
from fractions import Fraction

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.stats import chisquare

from assignments.control import experiments
from autograder.rl.drivers import one_action
from autograder.rl.runs import greedy_path
from autograder.rl.tasks import windy
from autograder.rl.tictactoe import EMPTY, successors, win_rate, winner
from autograder.rl.worlds import CLIFF_CELLS, CLIFF_GOAL, cliff
from solutions.control.afterstate_values import afterstate_values, has_won
from solutions.control.epsilon_greedy import epsilon_greedy
from solutions.control.model_based_control import model_based_control
from solutions.control.q_learning import q_learning
from solutions.control.sarsa import sarsa
from solutions.td.q_learning_step import q_learning_step
from solutions.td.sarsa_step import sarsa_step
from tests.benchmarks import figures_control as figures


def planned(world, gamma):
    steps = [
        (state, action, outcome.reward, outcome.next_state, outcome.terminated)
        for state, actions in enumerate(world.outcomes)
        for action, (outcome,) in enumerate(actions)
    ]
    return model_based_control(steps, world.n_states, world.n_actions, gamma)


def reachable_boards():
    boards = newest = {EMPTY}
    while newest := {after for board in newest for after in successors(board).values()}:
        boards = boards | newest
    return boards


def test_epsilon_greedy_has_the_chances_on_the_sheet():
    rng, values = np.random.default_rng(0), np.array([1.0, 4.0, 4.0, -2.0])
    counts = np.bincount([epsilon_greedy(values, 0.2, rng) for _ in range(40_000)])
    assert chisquare(counts, [2000, 18_000, 18_000, 2000]).pvalue > 1e-3


@pytest.mark.parametrize("learn", [sarsa, q_learning])
def test_the_sheets_endings(learn):
    for flags, value in ((True, False), 4), ((False, True), 4.5), ((True, True), 4):
        script = [[(0, 4.0, 1, False, False), (1, 8.0, 0, *flags)]]
        assert one_action(learn, script, 2, 0.5, 0.5).tolist() == [[2], [value]]


@pytest.mark.parametrize("learn", [sarsa, q_learning])
def test_in_gymnasium_a_loop_makes_the_updates_of_td(learn):
    steps = []

    class Recording(gymnasium.Wrapper):
        def step(self, action):
            state, reply = int(self.unwrapped.s), super().step(action)
            steps.append((state, action, reply[1], reply[0], reply[2]))
            return reply

    env = Recording(gymnasium.make("CliffWalking-v1"))
    returned, Q = learn(env, 20, 0.4, 0.9, 0.2, np.random.default_rng(0)), np.zeros((48, 4))
    for (*step, ended), (_, next_action, *_) in itertools.pairwise([*steps, steps[0]]):
        if learn is sarsa:
            Q = sarsa_step(Q, *step, next_action, ended, 0.4, 0.9)
        else:
            Q = q_learning_step(Q, *step, ended, 0.4, 0.9)
    assert sum(step[4] for step in steps) == 20
    assert returned == pytest.approx(Q, abs=1e-9)


def test_planning_finds_the_books_shortest_paths():
    assert planned(cliff(), 1.0)[36].tolist() == [-13, -113, -14, -14]
    assert len(greedy_path(windy(), planned(windy(), 1.0))) - 1 == 15


def test_the_cliff_is_gymnasiums():
    theirs = gymnasium.make("CliffWalking-v1").unwrapped.P
    for state in set(range(CLIFF_GOAL)) - set(CLIFF_CELLS):
        assert cliff().outcomes[state] == [theirs[state][action] for action in range(4)]


@pytest.mark.parametrize("seed", range(10))
def test_planning_agrees_with_a_linear_program(seed):
    rng = np.random.default_rng(seed)
    steps = [
        (*rng.integers([4, 3]).tolist(), rng.normal(0, 9), int(rng.integers(4)), rng.random() < 0.2)
        for _ in range(25)
    ]
    tries = Counter(step[:2] for step in steps)
    R, flow = np.zeros((4, 3)), np.zeros((4, 3, 4))
    for s, a, reward, to, ended in steps:
        R[s, a] += reward / tries[s, a]
        flow[s, a, to] += 0.9 * (not ended) / tries[s, a]
    # The optimal values are the least that are at least every action's backup.
    slack = (flow - np.eye(4)[:, np.newaxis]).reshape(12, 4)
    V = linprog(np.ones(4), slack, -R.ravel(), bounds=(None, None)).x
    assert model_based_control(steps, 4, 3, 0.9) == pytest.approx(R + flow @ V, abs=1e-5)


def test_the_sheets_model():
    for reward, value in (8.0, 5), (-8.0, 3):
        steps = [(0, 0, 2.0, 1, False), (0, 0, 4.0, 1, True), (1, 0, reward, 0, True)]
        assert model_based_control(steps, 2, 2, 0.5)[0, 0] == pytest.approx(value)


def test_tic_tac_toe_has_the_known_counts():
    boards = reachable_boards()
    moves = [after for b in boards if b.count(".") % 2 for after in successors(b).values()]
    finished = [board for board in boards if not successors(board)]
    assert (len(boards), len(finished), len(moves), len(set(moves))) == (5478, 958, 8631, 2739)
    assert all(has_won(board, "X") == (winner(board) == "X") for board in boards)


def test_the_best_player_wins_191_games_in_192():
    best = {}
    for board in sorted(reachable_boards(), key=lambda board: board.count(".")):
        after = [best[each] for each in successors(board).values()]
        if not after:
            best[board] = Fraction(winner(board) == "X")
        else:
            best[board] = max(after) if board.count(".") % 2 else sum(after) / len(after)
    assert best[EMPTY] == Fraction(191, 192)
    assert win_rate(best) == pytest.approx(191 / 192)


def test_the_sheets_game():
    V = afterstate_values({}, [([0, 3, 1, 4, 2], [])] * 2, 0.5)
    assert V == {"X........": 0.625, "XX.O.....": 0.875}


@pytest.mark.parametrize("part", figures.PARTS)
def test_computed_figures_are_met_within_four_standard_errors(part):
    rows = list(part(12))
    assert rows
    assert {row.title: row.ours for row in rows if not row.gap < 4} == {}


def test_the_experiments_show_what_the_sheet_asks_about():
    plt.switch_backend("agg")
    curves = {}
    for name, figure in figures.figures():
        curves[name] = [np.asarray(line.get_ydata()) for line in figure.axes[0].lines]
        plt.close(figure)
    on_policy, off_policy = (curve[-10:].mean() for curve in curves["cliff"])
    assert on_policy > off_policy + 10
    on_policy, off_policy = (curve[-1] for curve in curves["falling_epsilon"])
    assert on_policy < off_policy == -13
    planning, learning = curves["planning"]
    assert planning.sum() > learning.sum() and planning[-1] > 90
    assert curves["tic_tac_toe"][0][-1] > 0.97


def test_a_loop_that_copies_epsilon_is_left_out_of_the_falling_one():
    def copying(env, episodes, alpha, gamma, epsilon, rng):
        return sarsa(env, episodes, alpha, gamma, float(epsilon), rng)

    plt.switch_backend("agg")
    figure = experiments.cliff_with_falling_epsilon(copying, copying)
    plt.close(figure)
    assert "SARSA, Q-learning" in figure.get_suptitle()
    assert not figure.axes[0].lines
