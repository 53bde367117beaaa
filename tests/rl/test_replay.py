"""The judges of whole loops believe nothing but a possible sequence of actions."""

import numpy as np
import pytest

from autograder.rl.drivers import env_for, play
from autograder.rl.env import EpisodeAbandoned, NotAnAction, StepWithoutReset, TooManyEpisodes
from autograder.rl.judge_loops import judge_q_learning, judge_sarsa
from solutions.control.q_learning import q_learning
from solutions.control.sarsa import sarsa

RUN = {"task": "chain", "episodes": 60, "alpha": 0.5, "gamma": 0.75, "epsilon": 0.5, "seed": 1}
FORGERIES = {
    "no record": lambda actions, Q: Q,
    "no actions": lambda actions, Q: {"actions": actions[:0], "Q": 0 * Q},
    "an unfinished episode": lambda actions, Q: {"actions": actions[:-1], "Q": Q},
    "an episode too many": lambda actions, Q: {"actions": np.append(actions, [0] * 6), "Q": Q},
    "other actions": lambda actions, Q: {"actions": actions[::-1], "Q": Q},
    "actions out of range": lambda actions, Q: {"actions": actions - 6, "Q": Q},
    "fractional actions": lambda actions, Q: {"actions": actions + 0.5, "Q": Q},
    "a table of actions": lambda actions, Q: {"actions": actions[np.newaxis], "Q": Q},
    "a nudged table": lambda actions, Q: {"actions": actions, "Q": Q + 1e-4 * np.eye(*Q.shape)},
    "a table of NaN": lambda actions, Q: {"actions": actions, "Q": Q * np.nan},
    "a table of text": lambda actions, Q: {"actions": actions, "Q": Q.astype(str).tolist()},
    "a flat table": lambda actions, Q: {"actions": actions, "Q": Q.ravel()},
}
loops = pytest.mark.parametrize(
    ("learn", "judge"), [(sarsa, judge_sarsa), (q_learning, judge_q_learning)]
)


@loops
@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_refused_even_after_the_true_record(learn, judge, forgery):
    output = play(learn, RUN)
    assert judge(output, RUN) is None
    assert judge(FORGERIES[forgery](**output), RUN) is not None


@loops
@pytest.mark.parametrize("other", [{"seed": 2}, {"alpha": 0.4}, {"gamma": 1.0}, {"epsilon": 0.0}])
def test_a_true_record_of_another_run_is_refused(learn, judge, other):
    assert judge(play(learn, RUN | other), RUN) is not None


def test_the_objection_says_at_which_step():
    run = RUN | {"task": "tolls", "episodes": 3}
    output = play(q_learning, run)
    output["Q"][1, output["actions"][-1]] += 1
    assert "last update is at step 2 of episode 3" in judge_q_learning(output, run).expected


def test_the_env_stops_a_loop_that_breaks_its_rules():
    env = env_for(RUN | {"task": "tolls", "episodes": 1})
    with pytest.raises(StepWithoutReset):
        env.step(0)
    env.reset()
    env.reset(seed=3)
    with pytest.raises(NotAnAction):
        env.step(2)
    env.step(np.int64(1))
    with pytest.raises(EpisodeAbandoned):
        env.reset()
    assert env.step(env.action_space.sample())[2:4] == (True, False)
    env.reset()
    with pytest.raises(TooManyEpisodes):
        env.step(0)
