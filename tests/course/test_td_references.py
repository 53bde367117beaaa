"""The td references, against what they did not produce: exact arithmetic, the book, Gymnasium."""

import itertools
from fractions import Fraction

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.rl.worlds import ab_batch, cliff, random_walk
from solutions.td.batch_td import batch_td
from solutions.td.certainty_equivalence import certainty_equivalence
from solutions.td.q_learning_step import q_learning_step
from solutions.td.sarsa_step import sarsa_step
from solutions.td.td0_update import td0_update

N = 3
WALK_VALUES = np.arange(1, 6) / 6
indices = st.integers(0, N - 1)
values = st.fractions(-5000, 5000, max_denominator=20)
gammas = st.fractions(0, 1, max_denominator=20)
alphas = gammas.filter(bool)
rows = st.lists(values, min_size=N, max_size=N)
tables = st.lists(rows, min_size=N, max_size=N)


@st.composite
def episodes(draw):
    states = draw(st.lists(indices, min_size=2, max_size=6))
    return [
        (state, draw(values), following, step == len(states))
        for step, (state, following) in enumerate(itertools.pairwise(states), start=2)
    ]


batches = st.lists(episodes(), min_size=1, max_size=4)


def floats(exact):
    return np.array(exact, dtype=float)


def in_floats(batch):
    return [[(s, float(r), s2, done) for s, r, s2, done in episode] for episode in batch]


def assert_is(got, exact):
    np.testing.assert_allclose(got, floats(exact), rtol=1e-10, atol=1e-8)


def blend(old, reward, following, terminated, alpha, gamma):
    return (1 - alpha) * old + alpha * reward + (0 if terminated else alpha * gamma * following)


@given(rows, indices, values, indices, st.booleans(), alphas, gammas)
def test_td0_is_exact(V, s, r, s2, done, alpha, gamma):
    got = td0_update(floats(V), s, float(r), s2, done, float(alpha), float(gamma))
    V[s] = blend(V[s], r, V[s2], done, alpha, gamma)
    assert_is(got, V)


@given(tables, indices, indices, values, indices, indices, st.booleans(), alphas, gammas)
def test_sarsa_is_exact(Q, s, a, r, s2, a2, done, alpha, gamma):
    got = sarsa_step(floats(Q), s, a, float(r), s2, a2, done, float(alpha), float(gamma))
    Q[s][a] = blend(Q[s][a], r, Q[s2][a2], done, alpha, gamma)
    assert_is(got, Q)


@given(tables, indices, indices, values, indices, st.booleans(), alphas, gammas)
def test_q_learning_is_exact(Q, s, a, r, s2, done, alpha, gamma):
    got = q_learning_step(floats(Q), s, a, float(r), s2, done, float(alpha), float(gamma))
    Q[s][a] = blend(Q[s][a], r, sorted(Q[s2])[-1], done, alpha, gamma)
    assert_is(got, Q)


def normal_equations(batch, gamma):
    """A and b in Fractions, such that the summed TD errors of V are b - A V."""
    A, b = np.full((N, N), Fraction()), np.full(N, Fraction())
    for s, r, s2, done in itertools.chain(*batch):
        A[s, s] += 1
        A[s, s2] -= 0 if done else gamma
        b[s] += r
    return A, b


@given(batches, gammas, st.integers(1, 6))
def test_batch_td_is_exactly_a_geometric_series(batch, gamma, sweeps):
    alpha = Fraction(1, 25)
    A, b = normal_equations(batch, gamma)
    exact = sum(
        np.linalg.matrix_power(np.eye(N, dtype=object) - alpha * A, k) @ (alpha * b)
        for k in range(sweeps)
    )
    assert_is(batch_td(in_floats(batch), N, float(alpha), float(gamma), 1e-300, sweeps), exact)


def test_batch_td_stops_on_the_size_of_the_change():
    # The changes are -4, -2, -1, and then -1/2, which is the first to be below 3/4.
    assert_is(batch_td([[(0, -8.0, 0, True)]], 1, 0.5, 1.0, 0.75, 100), [Fraction(-15, 2)])


@given(batches, gammas)
def test_certainty_equivalence_is_exactly_where_td_errors_cancel(batch, gamma):
    system = np.column_stack(normal_equations(batch, gamma))
    for pivot in range(N):
        if system[pivot, pivot]:
            row = system[pivot] / system[pivot, pivot]
            system -= np.outer(system[:, pivot], row)
            system[pivot] = row
    assert_is(certainty_equivalence(in_floats(batch), N, float(gamma)), system[:, -1])


def test_the_drive_home():
    """Example 6.1: the changes that TD recommends at alpha = 1."""
    before = floats([30, 35, 15, 10, 3, 0])
    V = before.copy()
    for state, minutes in enumerate([5.0, 15.0, 10.0, 10.0, 3.0]):
        V = td0_update(V, state, minutes, state + 1, state == 4, 1.0, 1.0)
    assert_is(V - before, [10, -5, 5, 3, 0, 0])


def test_a_and_b():
    """Example 6.4."""
    assert_is(certainty_equivalence(ab_batch(), 3, 1.0), [0.75, 0.75, 0])
    assert_is(batch_td(ab_batch(), 3, 0.1, 1.0, 1e-12, 10_000), [0.75, 0.75, 0])


@pytest.fixture(scope="module")
def walks():
    """A hundred runs of a hundred episodes, as in the book."""
    rng, world = np.random.default_rng(0), random_walk()
    return [[world.episode(rng) for _ in range(100)] for _ in range(100)]


def rms(V):
    return np.sqrt(np.mean((V[1:-1] - WALK_VALUES) ** 2))


def assert_mean(runs, mean, spread):
    """Within three standard errors of a figure from a thousand independent runs."""
    assert np.mean(runs) == pytest.approx(mean, abs=3 * spread * np.sqrt(1 / len(runs) + 1 / 1000))


@pytest.mark.parametrize(
    ("alpha", "mean", "spread"), [(0.05, 0.036, 0.017), (0.1, 0.057, 0.024), (0.15, 0.072, 0.029)]
)
def test_td_on_the_random_walk(walks, alpha, mean, spread):
    """Example 6.2: the error after a hundred episodes."""
    errors = []
    for run in walks:
        V = np.full(7, 0.5)
        for step in itertools.chain(*run):
            V = td0_update(V, *step, alpha, 1.0)
        errors.append(rms(V))
    assert_mean(errors, mean, spread)


@pytest.mark.parametrize(("count", "mean"), [(10, 0.120), (25, 0.074), (50, 0.054), (100, 0.038)])
def test_batch_training_on_the_random_walk(walks, count, mean):
    """Figure 6.2, through the fixed point that batch TD reaches."""
    errors = [rms(certainty_equivalence(run[:count], 7, 1.0)) for run in walks]
    assert_mean(errors, mean, np.std(errors))


def test_batch_td_converges_to_certainty_equivalence(walks):
    batch = walks[0][:25]
    assert_is(batch_td(batch, 7, 0.005, 1.0, 1e-13, 10_000), certainty_equivalence(batch, 7, 1.0))


def test_our_cliff_is_gymnasiums():
    ours, theirs = cliff(), gymnasium.make("CliffWalking-v1").unwrapped
    assert ours.start == theirs.reset(seed=0)[0]
    assert (ours.n_states, ours.n_actions) == (theirs.observation_space.n, theirs.action_space.n)
    for state, action in np.ndindex(ours.n_states, ours.n_actions):
        assert ours.outcomes[state][action] == theirs.P[state][action], (state, action)


def test_q_learning_finds_the_cliffs_optimal_values():
    world, Q = cliff(), np.zeros((48, 4))
    for _, state, action in np.ndindex(20, 48, 4):
        ((_, next_state, reward, terminated),) = world.outcomes[state][action]
        Q = q_learning_step(Q, state, action, reward, next_state, terminated, 1.0, 1.0)
    assert_is(Q[world.start], [-13, -113, -14, -14])


def late_return_on_the_cliff(on_policy, rng):
    world, Q, returns = cliff(), np.zeros((48, 4)), np.zeros(500)

    def choose(state):
        row = Q[state].tolist()
        explores, best = rng.random() < 0.1, max(row)
        options = [action for action in range(4) if explores or row[action] == best]
        return options[int(rng.random() * len(options))]

    for episode in range(500):
        s, a, done = world.start, choose(world.start), False
        while not done:
            s2, r, done = world.step(s, a, rng)
            if on_policy:
                sarsa_step(Q, s, a, r, s2, a2 := choose(s2), done, 0.5, 1.0)
            else:
                q_learning_step(Q, s, a, r, s2, done, 0.5, 1.0)
                a2 = choose(s2)
            s, a = s2, a2
            returns[episode] += r
    return returns[400:].mean()


@pytest.mark.parametrize(
    ("on_policy", "low", "high"), [(True, -36.3, -22.7), (False, -57.8, -42.7)]
)
def test_returns_on_the_cliff(on_policy, low, high):
    """Example 6.6, within the 99.9% band for a mean of ten runs."""
    rng = np.random.default_rng(0)
    assert low < np.mean([late_return_on_the_cliff(on_policy, rng) for _ in range(10)]) < high
