"""What theory says that n = 1 and lambda = 0 come to."""

import numpy as np

from ...common.numbers import Table
from ..continuing_td import continuing_td
from .lessons import Lesson


def by_td0(lesson: Lesson) -> Table:
    """An episode is a stream whose last step leads to an extra state that is worth 0."""
    V, episode, alpha, gamma = lesson.ending_in(len(lesson.V))
    return continuing_td(np.append(V, 0.0), [step[:3] for step in episode], alpha, gamma)[:-1]
