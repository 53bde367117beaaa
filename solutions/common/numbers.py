"""Numbers for tables and rewards, in the styles that expose different mistakes."""

from collections.abc import Callable

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

Table = NDArray[np.float64]
Shape = tuple[int, ...]

STYLES: dict[str, Callable[[np.random.Generator, Shape], Table]] = {
    "ordinary": lambda rng, shape: rng.uniform(-5, 5, shape).round(2),
    "negative": lambda rng, shape: rng.uniform(-20, -1.5, shape).round(2),
    "whole, with ties and zeros": lambda rng, shape: rng.integers(-2, 3, shape).astype(float),
    "thousands": lambda rng, shape: rng.uniform(-9900, 9900, shape).round(1),
    "negative thousands": lambda rng, shape: rng.uniform(-9900, -1100, shape).round(1),
    "tiny": lambda rng, shape: rng.uniform(-3e-4, 3e-4, shape).round(8),
    "unrounded": lambda rng, shape: rng.uniform(0, 1, shape),
}

styles = st.sampled_from(list(STYLES))
fractions = st.integers(2, 98).map(lambda percent: percent / 100)
alphas = fractions | st.sampled_from([0.1, 0.5, 1.0, 0.003])
gammas = fractions | st.sampled_from([1.0, 0.9, 0.0, 0.999])


def numbers(style: str, rng: np.random.Generator, *shape: int) -> Table:
    return STYLES[style](rng, shape)
