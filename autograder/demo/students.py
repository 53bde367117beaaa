"""Who is in the synthetic class, and what each hands in. Everyone is named after a Greek letter."""

from datetime import datetime, timedelta
from typing import NamedTuple

from ..course import Assignment
from . import answers
from .answers import Edit, as_notebook, write_answers

DUE = datetime(2027, 2, 1, 23, 59)

_LETTERS = (
    "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho "
    "Sigma Tau Upsilon Phi Chi Psi Omega"
)
_EDITS: dict[str, list[Edit]] = {
    "Beta": [answers.NO_TERMINAL],
    "Gamma": [answers.NO_DISCOUNT],
    "Delta": [answers.NO_TERMINAL, answers.NO_ABS],
    "Epsilon": [answers.GREEDY_SARSA, answers.MAX_FROM_ZERO],
    "Eta": [answers.NO_TERMINAL, answers.ARGMAX, answers.UNVISITED],
    "Iota": [answers.MAX_FROM_ZERO],
    "Kappa": [answers.NO_TERMINAL],
    "Lambda": [answers.DROPS_REPEATS, answers.HALF_THE_RANGE],
    "Nu": [answers.NO_TERMINAL, answers.TRANSPOSED],
    "Omicron": [answers.TYPO, answers.NO_ABS],
    "Rho": [answers.NO_TERMINAL, answers.MAX_FROM_ZERO],
    "Tau": [answers.WRONG_INDEX],
    "Upsilon": [answers.HALF_THE_RANGE, answers.NO_ABS],
    "Chi": [answers.NO_TERMINAL],
}
_HOURS_LATE = {"Theta": 3, "Nu": 30, "Phi": 50}


class Person(NamedTuple):
    id: int
    name: str
    submitted_at: datetime
    files: dict[str, str]
    """Empty if they handed in nothing."""


def make_class(assignment: Assignment) -> list[Person]:
    return [
        Person(
            1001 + at,
            f"{letter} Example",
            DUE + timedelta(hours=_HOURS_LATE.get(letter, -1 - at)),
            _files(letter, assignment),
        )
        for at, letter in enumerate(_LETTERS.split())
    ]


def _files(letter: str, assignment: Assignment) -> dict[str, str]:
    files = write_answers(assignment, _EDITS.get(letter, ()))
    match letter:
        case "Zeta":
            return {"homework.ipynb": as_notebook(files.values())}
        case "Kappa":
            return {"all_my_answers.py": "\n\n".join(files.values())}
        case "Mu":
            files["TD0_Update (1).py"] = files["td0_update.py"]
            files["td0_update.py"] = assignment.stub("td0_update")
        case "Xi":
            files["batch_td.py"] += '\n\nassert 1 == 2, "my own test"\ninput("Press Enter")\n'
        case "Pi":
            files = {f"hw 3/final/{name}": text for name, text in files.items()}
            files["__MACOSX/hw 3/._batch_td.py"] = ""
        case "Sigma":
            for name in ("batch_td", "certainty_equivalence"):
                files[f"{name}.py"] = assignment.stub(name)
        case "Psi":
            return {f"{name}.py": assignment.stub(name) for name in assignment.settings.exercises}
        case "Omega":
            return {}
    return files
