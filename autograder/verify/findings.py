"""What `verify` reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    """All is well if `problem` is None."""

    problem: str | None = None
    exposed_by: frozenset[str] = frozenset()
    """For a wrong program, the checks that saw a wrong result from it."""
    unusable: bool = False
    """A file is missing or broken, as opposed to checks that are too weak or too strict."""


@dataclass(frozen=True)
class Finding:
    exercise: str
    """Empty if it is about the whole assignment."""
    topic: str
    subject: str
    outcome: Outcome
