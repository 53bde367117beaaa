"""What test_public.py needs from pytest."""

import pytest

from autograder.home.under_pytest import Checker

_CHECKER = Checker()


@pytest.fixture
def checker() -> Checker:
    return _CHECKER


def pytest_enter_pdb() -> None:
    _CHECKER.stop_the_clock()
