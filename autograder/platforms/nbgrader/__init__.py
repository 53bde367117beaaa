"""nbgrader: the assignment as a notebook, and our grader in place of `nbgrader autograde`."""

from ...errors import InputError


def require_nbgrader() -> None:
    try:
        import nbgrader.api  # noqa: F401
    except ImportError as error:
        raise InputError(
            f"This needs nbgrader, which could not be imported ({error}). Install the extra, in "
            "the folder of td-autograder: python -m pip install '.[nbgrader]'"
        ) from error
