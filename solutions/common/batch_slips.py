"""Slips in reading a batch, for every exercise that learns from one.

They replace the part `read`, which turns the episodes into those that the code really uses.
"""

from collections.abc import Iterator
from typing import Any

from autograder.authoring import Slip
from autograder.rl.worlds import Episode, Transition

from . import reading


def as_read(episodes: list[Episode], n_states: int, parts: dict[str, Any]) -> list[Episode]:
    if "ends" in parts:
        ends = parts["ends"]
        episodes = [[(*step[:3], ends(step, n_states)) for step in each] for each in episodes]
    return parts["read"](episodes) if "read" in parts else episodes


def _first_visits(episode: Episode) -> Episode:
    return list({step[0]: step for step in reversed(episode)}.values())[::-1]


def _returns(episode: Episode, gamma: float) -> Iterator[Transition]:
    following = 0.0
    for state, reward, next_state, _ in reversed(episode):
        following = reward + gamma * following
        yield state, following, next_state, True


def with_returns(episodes: list[Episode], gamma: float, first_visit: bool) -> list[Episode]:
    """Each step as if it paid the whole return and ended: what Monte Carlo learns from."""
    sampled = [list(_returns(episode, gamma))[::-1] for episode in episodes]
    return list(map(_first_visits, sampled)) if first_visit else sampled


BATCH_SLIPS = [
    Slip(
        "monte-carlo",
        "You learn from the returns that each episode happened to give: that is Monte Carlo. "
        "Here a state's value should build on the value of the state that comes next.",
        "Sutton & Barto, Example 6.4: why V(A) is 0.75 and not 0.",
        first_visit=[False, True],
    ),
    Slip(
        "first-visits-only",
        "You use only the first visit to a state in each episode. Every transition counts.",
        reading.BATCH,
        read=lambda episodes: list(map(_first_visits, episodes)),
    ),
    Slip(
        "duplicates-dropped",
        "A transition or episode that occurs several times counts only once, as in a set. How "
        "often something happened is part of the data.",
        reading.BATCH,
        read=[
            lambda episodes: [list(dict.fromkeys(step for each in episodes for step in each))],
            lambda episodes: list(map(list, dict.fromkeys(map(tuple, episodes)))),
        ],
    ),
    Slip(
        "one-episode-only",
        "Only one of the episodes counts. Is something reset, or returned, inside the loop over "
        "episodes?",
        reading.BATCH,
        read=[lambda episodes: episodes[-1:], lambda episodes: episodes[:1]],
    ),
    Slip(
        "transitions-missed",
        "Some steps never count. Check where your loops start and end, and what is indented "
        "inside them.",
        reading.BATCH,
        read=[
            lambda episodes: [each[1:] for each in episodes],
            lambda episodes: [each[-1:] for each in episodes],
            lambda episodes: [each[:1] for each in episodes],
            lambda episodes: episodes[1:],
            lambda episodes: episodes[:-1],
        ],
    ),
    Slip(
        "skips-self-loop",
        "You leave out the steps that stay in their state. They count like any other.",
        reading.BATCH,
        read=lambda episodes: [[s for s in each if s[0] != s[2] or s[3]] for each in episodes],
    ),
    Slip(
        "states-swapped",
        "You have `state` and `next_state` the wrong way round.",
        reading.DOCSTRING,
        read=lambda episodes: [[(to, r, at, end) for at, r, to, end in each] for each in episodes],
    ),
    Slip(
        "self-loop-is-terminal",
        "After a step that stays in its state, you count nothing more, as if the episode had "
        "ended. The state's own value follows such a step.",
        reading.ENDINGS,
        ends=lambda step, n_states: step[3] or step[0] == step[2],
    ),
    Slip(
        "ending-guessed-from-state",
        "You take the first or last state to be terminal (`if next_state` does that to state 0). "
        "Any state can be an ordinary one: only `terminated` tells.",
        reading.ENDINGS,
        ends=[
            lambda step, n_states: step[2] == n_states - 1,
            lambda step, n_states: step[3] or step[2] == n_states - 1,
            lambda step, n_states: step[3] or step[2] == 0,
        ],
    ),
]

FINAL_STATES_MESSAGE = (
    "You treat a state in which some episode ended as worth 0, also on steps that go on. Such a "
    "state may be visited in the ordinary way too: it is a step that is terminal, not a state."
)


def final_states(episodes: list[Episode]) -> set[int]:
    return {step[2] for episode in episodes for step in episode if step[3]}
