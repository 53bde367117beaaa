"""List the files of one submission."""

from autograder.submissions.tree import Entry


def fingerprint(contents: tuple[tuple[str, Entry], ...]) -> str:
    raise NotImplementedError
