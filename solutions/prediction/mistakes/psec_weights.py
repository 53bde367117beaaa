"""Slips in PSEC's weight: in the frequency of an action, and in the ratio made from it."""

import operator

from autograder.authoring import Slip, Unpredictable

from . import sections


def _inverted(chance: float, frequency: float) -> float:
    if not chance:
        raise Unpredictable
    return frequency / chance


WEIGHT_SLIPS = [
    Slip(
        "ratio-inverted",
        "Your weight is upside down. An action that the batch shows too often must count less.",
        sections.PSEC,
        ratio=_inverted,
    ),
    Slip(
        "weight-is-not-a-ratio",
        "Your weight does not divide the policy's chance by the batch's frequency. When the two "
        "agree, there is nothing to correct, and it should be 1.",
        sections.PSEC,
        ratio=[
            lambda chance, frequency: chance,
            operator.mul,
            lambda chance, frequency: 1 / frequency,
        ],
    ),
    Slip(
        "weights-clipped",
        "You put a limit on the weights, or on small frequencies. A rare action needs its large "
        "weight to count as much as the policy says.",
        sections.PSEC,
        ratio=[
            lambda chance, frequency, most=most: min(chance / frequency, most)
            for most in (10, 1, 2, 5, 20, 100)
        ],
    ),
    Slip(
        "rare-actions-dropped",
        "You leave out actions that are rare in the batch or under the policy. A rare action "
        "with a large reward still moves the mean.",
        sections.PSEC,
        ratio=[
            *(
                lambda chance, frequency, least=least: chance / frequency * (frequency > least)
                for least in (1e-2, 1e-3)
            ),
            lambda chance, frequency: chance / frequency * (chance > 1e-3),
        ],
    ),
    Slip(
        "frequency-not-per-state",
        "Your frequencies are not taken among the steps from one state. In each visited state, "
        "those of its actions should sum to 1.",
        sections.PSEC,
        frequency=[
            lambda tries, visits, uses, total, n_actions: tries / total,
            lambda tries, visits, uses, total, n_actions: uses / total,
            lambda tries, visits, uses, total, n_actions: tries / uses,
            lambda tries, visits, uses, total, n_actions: tries,
        ],
    ),
    Slip(
        "frequency-assumed-uniform",
        "You divide by the chance of a uniformly random action. PSEC divides by how often the "
        "action really was taken.",
        sections.PSEC,
        frequency=lambda tries, visits, uses, total, n_actions: 1 / n_actions,
    ),
    Slip(
        "counts-padded",
        "You add something to the counts or frequencies, perhaps to avoid dividing by 0. An "
        "action that is in the batch never has the frequency 0.",
        sections.PSEC,
        frequency=[
            lambda tries, visits, uses, total, n_actions: (tries + 1) / (visits + n_actions),
            lambda tries, visits, uses, total, n_actions: tries / (visits + 1),
            *(lambda tries, visits, *_, by=by: (tries + by) / visits for by in (1, 1e-2, 1e-3)),
            *(lambda tries, visits, *_, by=by: tries / visits + by for by in (1e-3, 1e-5, 1e-6)),
        ],
    ),
    Slip(
        "counts-by-episode",
        "You work out the frequencies within each episode. They are over the whole batch.",
        sections.PSEC,
        counts_by_episode=True,
    ),
    Slip(
        "counts-so-far",
        "You weight each step by the counts up to that step. Count the whole batch first.",
        sections.PSEC,
        counts_so_far=True,
    ),
]
