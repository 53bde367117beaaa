import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Same
from autograder.rl.pictures import walk_estimates
from autograder.rl.prediction_pictures import grid_values
from autograder.rl.prediction_tasks import model_of, psec_gridworld, uniform_policy
from autograder.rl.worlds import random_walk, walk_values

from ...common.numbers import fractions, gammas
from ..mistakes.policy_evaluation import IN_PLACE, SKIPS_LAST_SWEEP, SLIPS, model
from ..policy_evaluation import policy_evaluation
from .features import GAMMA_FEATURES, about
from .models import (
    TINY,
    Draft,
    Problem,
    corner_problems,
    evaluating,
    is_clear,
    problems,
    round_problems,
    stopped_by_tol,
)

few_sweeps = st.integers(2, 4)


def _meets_tol(mdp: Any, policy: Any, gamma: float, tol: float, limit: int) -> bool:
    return np.array_equal(*(model(mdp, policy, gamma, tol, limit + more) for more in (0, 1)))


_FEATURES: dict[str, Callable[[Problem], Any]] = {
    "there are several states": lambda p: len(p.model) > 1,
    "there are several actions": lambda p: p.policy.shape[1] > 1,
    "there are not as many actions as states": lambda p: p.policy.shape[1] != len(p.model),
    "an action has several outcomes": lambda p: len(p.outcomes) > p.policy.size,
    "an outcome is terminal": lambda p: any(outcome[3] for outcome in p.outcomes),
    "an outcome stays in its state": lambda p: any(
        outcome[1] == state for state, row in enumerate(p.model) for each in row for outcome in each
    ),
    "two outcomes of an action share a next state": lambda p: any(
        len({outcome[1] for outcome in each}) < len(each) for row in p.model for each in row
    ),
    "a chance is below 0.001": lambda p: min(p.policy.min(), min(p.outcomes)[0]) < 1e-3,
    "a reward is negative": lambda p: any(outcome[2] < 0 for outcome in p.outcomes),
    "a reward is 0": lambda p: any(outcome[2] == 0 for outcome in p.outcomes),
    "a reward is beyond ±100": lambda p: any(abs(outcome[2]) > 100 for outcome in p.outcomes),
}

exercise = Exercise(
    policy_evaluation,
    model=model,
    slips=SLIPS,
    variants=[IN_PLACE, SKIPS_LAST_SWEEP, IN_PLACE | SKIPS_LAST_SWEEP],
    features={
        "tol ends the run": _meets_tol,
        "max_sweeps ends the run": lambda *args: not _meets_tol(*args),
        "max_sweeps is above 1": lambda *args: args[4] > 1,
        "max_sweeps is over 100": lambda *args: args[4] > 100,
        **about(lambda *args: args[2], GAMMA_FEATURES),
        **about(lambda mdp, policy, *_: Problem(mdp, policy), _FEATURES),
    },
)

EXAMPLE = Problem(
    [
        [[(0.3, 1, 1.3, False), (0.7, 0, -0.4, False)], [(1.0, 1, 2.1, True)]],
        [[(1.0, 0, 0.8, False)], [(0.6, 1, -3.2, False), (0.4, 1, 0.6, True)]],
    ],
    np.array([[0.8, 0.2], [0.35, 0.65]]),
)


@exercise.check(public=True)
def first_sweeps() -> Iterator[Call]:
    """A sweep averages the target over the policy's actions and their outcomes."""
    for gamma, limit in itertools.product((1.0, 0.8, 0.45), (1, 2, 3)):
        yield evaluating(EXAMPLE, gamma, TINY, limit)


@exercise.check(public=True)
def stopping() -> Iterator[Call]:
    """Sweeps stop once the largest absolute change is below tol."""
    yield from (evaluating(EXAMPLE, 0.9, tol, 20) for tol in (5.0, 0.3, 0.1, 0.02))
    # States that settle at their own pace, so that no other measure stops at the same sweep.
    for rewards in ((-3000.0, -2900.0, 2800.0, 1.0), (3.0, 2.9, -0.1, 2.8)):
        loops = [[[(1.0, state, reward, False)]] for state, reward in enumerate(rewards)]
        yield stopped_by_tol(Problem(loops, np.ones((4, 1))), 0.85, 6)


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    settings = [(1.0, 0.01, 1), (1.0, 0.01, 2), (0.5, 0.01, 2), (0.25, 0.01, 3), (0.5, 0.3, 9)]
    return exercise.witnesses(
        (*problem, *setting)
        for problem, setting in itertools.product(round_problems(), [*settings, (0.0, 0.01, 2)])
        if is_clear(problem, *setting)
    )


def corner_calls(rng: Generator) -> Iterator[Call]:
    discounts = itertools.cycle([0.9, 1.0, 0.5, 0.999, 0.7, 0.0, 0.8])
    for index, (problem, gamma) in enumerate(zip(corner_problems(rng), discounts, strict=False)):
        if index % 2:
            yield stopped_by_tol(problem, gamma, 4, slow=True)
        else:
            yield evaluating(problem, gamma, TINY, 3, slow=True)
    # Changes that are small beside the values, or beside any threshold of the student's own.
    for reward, tol in ((-5000.0, 0.02), (float(rng.uniform(1e-4, 3e-4)), 1e-7)):
        loop = Problem([[[(1.0, 0, reward, False)]]], np.ones((1, 1)))
        yield evaluating(loop, 0.7, tol, 39, slow=True)


@exercise.check(public=True)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: rare and repeated outcomes, chances of 0, thousands, extreme settings."""
    return corner_calls(rng)


@exercise.check(public=True, patience=2)
def long_run() -> Call:
    """A task that hardly ever ends, over more than ten thousand sweeps."""
    lingering = Problem([[[(0.9999, 0, 1.0, False), (0.0001, 0, 0.0, True)]]], np.ones((1, 1)))
    return Call(*lingering, 1.0, TINY, 10_050, slow=True)


@exercise.check(public=True, picture=walk_estimates)
def walk() -> Call:
    """The five-state random walk: the values converge to 1/6, …, 5/6."""
    problem = Problem(model_of(random_walk()), uniform_policy(random_walk()))
    return evaluating(problem, 1.0, 1e-8, 200, gives=[0, *walk_values(), 0], slow=True)


@exercise.check(public=True, picture=grid_values)
def gridworld() -> Call:
    """The gridworld under the uniformly random policy, after 8 sweeps."""
    problem = Problem(model_of(psec_gridworld()), uniform_policy(psec_gridworld()))
    return evaluating(problem, 1.0, TINY, 8, slow=True)


@exercise.check(problems(), cases=4)
def expected_reward(draft: Draft, rng: Generator) -> Call:
    """With gamma 0, one sweep gives each state its expected reward."""
    problem = draft(rng)
    paid = [[sum(p * r for p, _, r, _ in each) for each in row] for row in problem.model]
    return evaluating(problem, 0.0, TINY, 1, gives=(problem.policy * paid).sum(axis=1))


@exercise.check(problems(actions=1), few_sweeps, cases=6, weight=2)
def one_action(draft: Draft, limit: int, rng: Generator) -> Call:
    """Generated models with one action, no endings and no discounting."""
    return evaluating(draft(rng), 1.0, TINY, limit)


@exercise.check(problems(actions=3, outcomes=1), fractions, few_sweeps, cases=6, weight=2)
def certain_outcomes(draft: Draft, gamma: float, limit: int, rng: Generator) -> Call:
    """Generated models with discounting, in which each action has one outcome."""
    return evaluating(draft(rng), gamma, TINY, limit)


@exercise.check(problems(ending=0.4), fractions, few_sweeps, cases=4, weight=2)
def ending_ignores_what_follows(draft: Draft, gamma: float, limit: int, rng: Generator) -> Same:
    """It does not matter which state a terminal outcome names."""
    problem = draft(rng)
    moved = [
        [
            [(p, (to + ends) % len(problem.model), r, ends) for p, to, r, ends in each]
            for each in row
        ]
        for row in problem.model
    ]
    return Same(
        evaluating(problem, gamma, TINY, limit),
        evaluating(problem._replace(model=moved), gamma, TINY, limit),
    )


@exercise.check(problems(), gammas, st.integers(3, 6), cases=6, weight=2)
def stopped_early(draft: Draft, gamma: float, after: int, rng: Generator) -> Call:
    """Generated models, stopped by tol."""
    return stopped_by_tol(draft(rng), gamma, after)


@exercise.check(problems(), st.sampled_from([0.3, 0.5]), cases=3, weight=2)
def solves_the_bellman_equation(draft: Draft, gamma: float, rng: Generator) -> Call:
    """Run to convergence, the values satisfy the Bellman equation."""
    mdp, policy = problem = draft(rng)
    P, R = np.zeros((len(mdp), len(mdp))), np.zeros(len(mdp))
    for (state, action), chance in np.ndenumerate(policy):
        for probability, next_state, reward, _ in mdp[state][action]:
            P[state, next_state] += chance * probability
            R[state] += chance * probability * reward
    V = np.linalg.solve(np.eye(len(mdp)) - gamma * P, R)
    return evaluating(problem, gamma, float(f"{1e-7 * max(1.0, abs(V).max()):.1g}"), 39, gives=V)


@exercise.check()
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other numbers."""
    return corner_calls(rng)
