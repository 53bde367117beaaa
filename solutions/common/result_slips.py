"""Slips in what a function hands back, for any exercise whose result is a table.

They replace the part `finish`, which an error model applies to its finished table.
"""

from typing import Any

import numpy as np

from autograder.authoring import Slip

from . import reading
from .numbers import Table


def finished(table: Table, parts: dict[str, Any]) -> Any:
    return parts["finish"](table) if "finish" in parts else table


RESULT_SLIPS = [
    Slip(
        "returns-nothing",
        "Your function returns None. Even if it changes a table in place, it must return it.",
        reading.DOCSTRING,
        finish=lambda table: None,
    ),
    Slip(
        "wrong-shape",
        "Your numbers are right, but the table has another shape than the docstring asks for.",
        reading.DOCSTRING,
        finish=[
            lambda table: table.reshape(-1, 1),
            lambda table: table[np.newaxis],
        ],
    ),
    Slip(
        "rounds-table",
        "You round the table, or keep it in a type with too few digits. Round only to print.",
        reading.DTYPES,
        finish=[
            *(lambda table, digits=digits: table.round(digits) for digits in (2, 1, 3)),
            lambda table: table.astype(np.float16),
        ],
    ),
]
