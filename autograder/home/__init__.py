"""What runs in a handout, on the student's own machine, with only NumPy installed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..runtime.results import ExerciseResult


def check_function(function: Callable[..., Any], name: str) -> "ExerciseResult":
    """Put the public checks of the exercise `name` to a function in this process."""
    from .folder import Handout
    from .in_process import check_live

    return check_live(Handout().suite, function, name)
