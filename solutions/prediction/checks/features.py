"""Conditions on a call's arguments, for feedback such as "Wrong exactly when gamma is 0"."""

from collections.abc import Callable, Mapping
from typing import Any

Features = dict[str, Callable[..., Any]]

GAMMA_FEATURES: Features = {
    "gamma is below 1": lambda gamma: gamma < 1,
    "gamma is 1": lambda gamma: gamma == 1,
    "gamma is 0": lambda gamma: gamma == 0,
    "gamma is above 0": lambda gamma: gamma > 0,
}


def about(read: Callable[..., Any], features: Mapping[str, Callable[..., Any]]) -> Features:
    """Features of one thing, as features of the arguments in which `read` finds it."""
    return {
        phrase: lambda *args, holds=holds: holds(read(*args)) for phrase, holds in features.items()
    }
