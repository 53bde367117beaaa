"""Decide which source is graded for an exercise."""

import ast
from collections.abc import Sequence
from enum import IntEnum

from .names import looks_stale, named_exercise, original_stem
from .remarks import Remarks, listed, printable
from .sources import Source
from .syntax import Binding, binding_of, declared, decode, lines_of, may_bind

RULE = (
    "backups and tests lose; then the closest name wins, then code that parses, the shallowest "
    "folder, a module over a notebook, and the highest copy number"
)


class Naming(IntEnum):
    """How a file's name fits an exercise, best first."""

    EXACT = 0
    RENAMED = 1
    MENTIONS_IT = 2
    NEUTRAL = 3
    ANOTHER_EXERCISE = 4


def naming(source: Source, exercise: str, exercises: Sequence[str]) -> Naming:
    if source.module == exercise:
        return Naming.EXACT
    named, rest = named_exercise(source.stem, exercises)
    if named == exercise:
        return Naming.MENTIONS_IT if rest else Naming.RENAMED
    return Naming.ANOTHER_EXERCISE if named else Naming.NEUTRAL


def choose(
    exercise: str, exercises: Sequence[str], sources: Sequence[Source], remarks: Remarks
) -> Source | None:
    fits = {source: naming(source, exercise, exercises) for source in sources}
    possible = [s for s, fit in fits.items() if fit <= Naming.RENAMED or may_bind(s.data, exercise)]
    if len(possible) == 1 and fits[possible[0]] <= Naming.RENAMED:
        return possible[0]  # nothing to decide, so nothing is parsed
    bound = {source: _binding(source, exercise, fits[source]) for source in possible}
    attempts = [s for s in possible if bound[s] in (Binding.DEFINES, Binding.IMPORTS)]
    stubs = [source for source in possible if bound[source] is Binding.STUB]
    named = [source for source in possible if fits[source] <= Naming.RENAMED]
    ranked = sorted(attempts or stubs or named, key=lambda source: _rank(source, fits[source]))
    if not ranked:
        return None
    winner, *rivals = ranked
    # A file named after another exercise may well carry its own copy of this one, as a helper.
    rivals = [
        rival
        for rival in rivals
        if attempts
        and (fits[rival] is not Naming.ANOTHER_EXERCISE or fits[winner] is Naming.ANOTHER_EXERCISE)
        and not (bound[winner] is Binding.IMPORTS and rival.module in winner.imported)
        and _differ(winner, rival, exercise, whole=fits[rival] <= Naming.RENAMED)
    ]
    if rivals:
        remarks.flags.append(
            f"{exercise} has differing answers. Graded {printable(winner.path)}, "
            f"not {listed([rival.path for rival in rivals])}: {RULE}."
        )
    return winner


def _binding(source: Source, exercise: str, fit: Naming) -> Binding:
    if source.statements is None:
        attempted = fit <= Naming.RENAMED or declared(source.data, [exercise])
        return Binding.DEFINES if attempted else Binding.NONE
    statement = source.statements.get(exercise)
    binding = binding_of(statement)
    # Tests and other exercises import an answer in order to use it, not to hand it in.
    if binding is Binding.IMPORTS and fit > Naming.RENAMED:
        renames = isinstance(statement, ast.ImportFrom) and any(
            alias.asname == exercise != alias.name for alias in statement.names
        )
        return Binding.IMPORTS if renames else Binding.NONE
    return binding


def _rank(source: Source, fit: Naming) -> tuple[bool, int, bool, int, bool, int, str]:
    return (
        looks_stale(source.path),
        fit,
        source.statements is None,
        source.path.count("/"),
        not source.module,
        -original_stem(source.stem)[1],
        source.path,
    )


def _differ(one: Source, other: Source, exercise: str, whole: bool) -> bool:
    """Two copies of a module may differ in a helper; elsewhere only the function counts."""
    return _text(one, exercise, whole) != _text(other, exercise, whole)


def _text(source: Source, exercise: str, whole: bool) -> list[str]:
    lines = lines_of(decode(source.data))
    statement = (source.statements or {}).get(exercise)
    if not whole and isinstance(statement, ast.stmt):
        lines = lines[statement.lineno - 1 : statement.end_lineno]
    return [line.rstrip() for line in lines if line.strip()]
