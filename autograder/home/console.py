"""The terminal report of `check.py`."""

import codecs
import textwrap
import unicodedata

from ..feedback.model import hidden_points, listed_points
from ..feedback.text import exercise_heading, exercise_text
from ..feedback.wording import first_to_fix, out_of, points
from ..runtime.results import ExerciseResult

SPELL_OUT = "autograder-spell-out"
"""An error handler for encoders, so that a console without Greek shows γ as gamma."""

_SPELLINGS = {"′": "'", "−": "-", "–": "-", "·": "*", "×": "*", "→": "->", "←": "<-", "≤": "<="}
_SPELLINGS |= {"≥": ">=", "≠": "!=", "≈": "~", "Σ": "sum", "λ": "lambda", "§": "section "}


def _spell(character: str) -> str:
    name = unicodedata.name(character, "")
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if name.startswith("GREEK") and " LETTER " in name:
        return name.partition(" LETTER ")[2].split()[0].lower()
    if unicodedata.combining(character):
        return ""
    return unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode() or "?"


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_spell, error.object[error.start : error.end])), error.end


codecs.register_error(SPELL_OUT, _spell_out)


def report(result: ExerciseResult, earlier: list[ExerciseResult], width: int) -> str:
    """One line if there is nothing to explain; otherwise a block between rules."""
    if not _needs_a_block(result):
        return exercise_heading(result)
    rule = "-" * width
    opening = [] if earlier and _needs_a_block(earlier[-1]) else [rule]
    return "\n".join([*opening, exercise_text(result, width=width), rule])


def _needs_a_block(result: ExerciseResult) -> bool:
    if result.status == "not_attempted":
        return False
    return result.status != "passed" or bool(result.notes)


def summary(results: list[ExerciseResult], width: int) -> str:
    passed = sum(result.status == "passed" for result in results)
    score = out_of(sum(result.score for result in results), sum(map(listed_points, results)))
    lines = [f"Passed {passed} of {len(results)}. Public checks: {score} points."]
    if hidden := sum(map(hidden_points, results)):
        lines.append(
            f"Hidden checks hold {points(hidden)} more points: the same rules, on other numbers."
        )
    if passed < len(results):
        first = first_to_fix([result for result in results if result.status != "passed"])
        lines.append(f"Next: work on {first.name}.py, then run: python check.py {first.name}")
    return "\n" + "\n".join(textwrap.fill(line, width) for line in lines)
