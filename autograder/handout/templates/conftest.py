"""Stops the time limit while you are at a breakpoint."""

from autograder.home.under_pytest import hold_the_clock


def pytest_enter_pdb() -> None:
    hold_the_clock(True)
