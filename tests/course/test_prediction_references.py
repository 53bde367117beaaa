"""The references of `prediction` agree with the textbook, and with exact arithmetic.

The oracles here work in fractions, from definitions that the references do not use.
"""

from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.rl import prediction_tasks as tasks
from autograder.rl.worlds import ab_batch
from solutions.prediction.batch_mc import batch_mc
from solutions.prediction.constant_alpha_mc import constant_alpha_mc
from solutions.prediction.continuing_td import continuing_td
from solutions.prediction.incremental_mc import incremental_mc
from solutions.prediction.n_step_td import n_step_td
from solutions.prediction.policy_evaluation import policy_evaluation
from solutions.prediction.psec_td import psec_td
from solutions.prediction.td_lambda import td_lambda
from tests.benchmarks import figures_prediction as figures

STATES = range(3)
GRID_VALUES = [
    *(6.714, 8.393, 16.429, 22.393),
    *(9.036, 15.036, 22.500, 32.357),
    *(18.357, 24.214, 39.179, 56.179),
    *(25.821, 35.286, 57.821, 0),
]

few = settings(max_examples=40)
# Multiples of 1/8 are exact as floats, so a reference and its oracle get the very same input.
eighths = st.integers(0, 8).map(lambda n: Fraction(n, 8))
alphas = eighths.filter(bool)
amounts = st.integers(-80, 80).map(lambda n: Fraction(n, 8))
tables = st.lists(amounts, min_size=3, max_size=3)


@st.composite
def episodes(draw):
    path = draw(st.lists(st.sampled_from(STATES), min_size=2, max_size=8))
    last = len(path) - 2
    return [(path[t], draw(amounts), path[t + 1], t == last) for t in range(last + 1)]


batches = st.lists(episodes(), min_size=1, max_size=3)


def floats(value):
    if isinstance(value, list | tuple):
        return type(value)(map(floats, value))
    return float(value) if isinstance(value, Fraction) else value


def exactly(values):
    return pytest.approx(floats(list(values)), rel=1e-10, abs=1e-10)


def learnt(reference, V, *arguments):
    return reference(np.array(floats(V)), *floats(arguments))


def return_from(episode, t, gamma):
    return sum(gamma**k * step[1] for k, step in enumerate(episode[t:]))


def td_error(V, step, gamma):
    state, reward, next_state, terminated = step
    return reward + (0 if terminated else gamma * V[next_state]) - V[state]


def mean(values):
    return sum(values) / len(values) if values else 0


@few
@given(batches, eighths)
def test_monte_carlo_gives_the_mean_of_first_visits_or_of_all(batch, gamma):
    first, every = ([[] for _ in STATES] for _ in range(2))
    for episode in batch:
        for t, (state, *_) in enumerate(episode):
            every[state].append(return_from(episode, t, gamma))
            if state not in [step[0] for step in episode[:t]]:
                first[state].append(every[state][-1])
    averages = tasks.averaging(incremental_mc, 3, floats(batch), float(gamma))
    assert averages[-1] == exactly(map(mean, first))
    assert batch_mc(floats(batch), 3, float(gamma)) == exactly(map(mean, every))


@few
@given(tables, episodes(), alphas, eighths)
def test_constant_alpha_gives_a_recency_weighted_average(V, episode, alpha, gamma):
    def value(state):
        own = [return_from(episode, t, gamma) for t, s in enumerate(episode) if s[0] == state]
        recent = sum(alpha * (1 - alpha) ** age * G for age, G in enumerate(reversed(own)))
        return (1 - alpha) ** len(own) * V[state] + recent

    assert learnt(constant_alpha_mc, V, episode, alpha, gamma) == exactly(map(value, STATES))


@few
@given(tables, episodes(), alphas, eighths, st.integers(1, 9))
def test_an_n_step_error_is_a_sum_of_td_errors(V, episode, alpha, gamma, n):
    got = learnt(n_step_td, V, episode, alpha, gamma, n)
    for t, (state, *_) in enumerate(episode):
        window = enumerate(episode[t : t + n])
        V[state] += alpha * sum(gamma**k * td_error(V, step, gamma) for k, step in window)
    assert got == exactly(V)


@few
@given(tables, episodes(), alphas, eighths, eighths)
def test_td_lambda_passes_each_error_back_along_the_episode(V, episode, alpha, gamma, lam):
    got = learnt(td_lambda, V, episode, alpha, gamma, lam)
    for t, step in enumerate(episode):
        error = td_error(V, step, gamma)
        for age, (state, *_) in enumerate(reversed(episode[: t + 1])):
            V[state] += alpha * error * (gamma * lam) ** age
    assert got == exactly(V)


@few
@given(tables, episodes(), alphas, eighths)
def test_continuing_td_never_stops_bootstrapping(V, episode, alpha, gamma):
    steps = [step[:3] for step in episode]
    got = learnt(continuing_td, V, steps, alpha, gamma)
    for step in steps:
        V[step[0]] += alpha * td_error(V, (*step, False), gamma)
    assert got == exactly(V)


@few
@given(st.data(), eighths, st.integers(1, 3))
def test_k_sweeps_give_the_expected_return_of_k_steps(data, gamma, sweeps):
    def two(draw_one):
        chance = data.draw(eighths)
        return [(chance, *draw_one()), (1 - chance, *draw_one())]

    outcomes = st.tuples(st.sampled_from(STATES), amounts, st.booleans())
    model = [[two(lambda: data.draw(outcomes)) for _ in range(2)] for _ in STATES]
    policy = [[chance for (chance,) in two(tuple)] for _ in STATES]

    def futures(state, steps):
        """The chance and the return of every path."""
        for pi, listed in zip(policy[state], model[state], strict=True):
            for p, to, reward, ended in listed:
                later = [(1, 0)] if ended or steps == 1 else futures(to, steps - 1)
                yield from ((pi * p * chance, reward + gamma * G) for chance, G in later)

    got = policy_evaluation(floats(model), np.array(floats(policy)), float(gamma), 1e-300, sweeps)
    assert got == exactly(sum(chance * G for chance, G in futures(s, sweeps)) for s in STATES)


@few
@given(batches, eighths, st.data())
def test_psec_brings_the_papers_increments_to_rest(batch, gamma, data):
    batch = [[(s, data.draw(st.integers(0, 1)), *rest) for s, *rest in each] for each in batch]
    policy = [[p, 1 - p] for p in (Fraction(data.draw(st.integers(1, 7)), 8) for _ in STATES)]
    V = list(map(Fraction, psec_td(floats(batch), np.array(floats(policy)), float(gamma))))
    for state in STATES:
        own = [step for episode in batch for step in episode if step[0] == state]
        actions = [step[1] for step in own]
        errors = [
            policy[state][a]
            / Fraction(actions.count(a), len(own))
            * (r + gamma * V[to] * (not end))
            - V[state]
            for _, a, r, to, end in own
        ]
        assert abs(sum(errors) if own else V[state]) < 1e-9


def test_the_drive_home():
    V = np.array(tasks.DRIVE_PREDICTIONS)
    monte_carlo = constant_alpha_mc(V.copy(), tasks.drive_home(), 1.0, 1.0)
    assert (monte_carlo - V).tolist() == [13, 3, 8, 3, 0, 0]
    td = n_step_td(V.copy(), tasks.drive_home(), 1.0, 1.0, 1)
    assert (td - V).tolist() == [10, -5, 5, 3, 0, 0]


def test_a_and_b():
    assert batch_mc(ab_batch(), 3, 1.0).tolist() == [0, 0.75, 0]
    td = psec_td(tasks.without_choices(ab_batch()), np.ones((3, 1)), 1.0)
    assert td == pytest.approx([0.75, 0.75, 0])


def test_the_gridworlds_values_by_sweeps_and_from_a_batch_that_tries_everything():
    world, rng = tasks.psec_gridworld(), np.random.default_rng(0)
    policy = tasks.uniform_policy(world)
    values = policy_evaluation(tasks.model_of(world), policy, 1.0, 1e-11, 10**4)
    assert values == pytest.approx(GRID_VALUES, abs=5e-4)
    batch = [tasks.decisions(world, rng) for _ in range(30)]
    assert len({step[:2] for episode in batch for step in episode}) == 15 * 4
    assert psec_td(batch, policy, 1.0) == pytest.approx(values, abs=1e-8)


@pytest.mark.parametrize(
    ("part", "runs"), [(figures.short_walk, 60), (figures.long_walk, 30), (figures.gridworld, 100)]
)
def test_computed_figures_are_met_within_four_standard_errors(part, runs):
    rows = list(part(runs, np.random.default_rng(0)))
    assert len(rows) >= 2
    assert {row.title: row.ours for row in rows if not (row.gaps < 4).all()} == {}


def test_the_experiments_show_what_the_sheet_asks_about():
    plt.switch_backend("agg")
    curves = {}
    for name, figure in figures.experiments():
        curves[name] = {line.get_label(): line.get_ydata() for line in figure.axes[-1].lines}
        plt.close(figure)
    assert len(curves) == 8

    def best(name):
        return min(curves[name], key=lambda label: min(curves[name][label]))

    assert (best("n_step_walk"), best("lambda_walk")) == ("n = 4", "λ = 0.8")
    drift = curves["drifting_target"]
    assert drift["your 1/n"][-1] < 40 < 43 < drift["your α = 0.05"][-1]
    plain, corrected = curves["sampling_error"].values()
    assert corrected[-1] < 1e-10 and plain[-1] > 50
