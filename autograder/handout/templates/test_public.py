"""The public checks, as `pytest` tests. They are the ones that `python check.py` runs.

`pytest --pdb` stops in your function, in the smallest call that it gets wrong.
"""

import pytest

from autograder.home.folder import Handout
from autograder.home.under_pytest import failure


@pytest.mark.parametrize("exercise", Handout().names)
def test_exercise(exercise: str) -> None:
    __tracebackhide__ = True
    if failed := failure(exercise):
        raise failed
