"""The two ways in which a command fails. A student's mistake is neither: it is a result."""


class InputError(Exception):
    """Bad usage, or a file that cannot be read as it must. The message names the cause."""

    exit_code = 2


class GraderFault(Exception):
    """The grader or its machine failed. This is never recorded as a student's zero."""

    exit_code = 1
