"""nbgrader: the assignment as a notebook, and our grader in place of `nbgrader autograde`."""

import sys

from ...errors import InputError


def require_nbgrader() -> None:
    # Half of nbgrader's import goes to this grammar of IRIs. It is optional for jsonschema, and
    # no notebook is checked with it.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        import nbgrader.api  # noqa: F401
    except ImportError as error:
        raise InputError(
            f"This needs nbgrader, which could not be imported ({error}). Install the extra, in "
            "the folder of td-autograder: python -m pip install '.[nbgrader]'"
        ) from error
