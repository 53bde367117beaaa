"""Collect what became of the files that were not graded, one sentence for each reason."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_LISTED = 12
_LONGEST_NAME = 120


@dataclass
class Remarks:
    unused: dict[str, list[str]] = field(default_factory=dict)
    refused: dict[str, list[str]] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)

    def skip(self, path: str, reason: str) -> None:
        self.unused.setdefault(reason, []).append(path)

    def refuse(self, path: str, reason: str) -> None:
        self.refused.setdefault(reason, []).append(path or "the submission")

    def refusals(self) -> list[str]:
        return [f"Refused {listed(paths)}: {reason}." for reason, paths in self.refused.items()]

    def notes(self) -> list[str]:
        unused = [f"Did not use {listed(paths)}: {why}." for why, paths in self.unused.items()]
        return self.refusals() + unused


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(map(printable, names[:_LISTED]))
    return shown if len(names) <= _LISTED else f"{shown} and {len(names) - _LISTED} more"


def printable(name: str) -> str:
    """Names end up on a terminal, where a control character could rewrite what is shown."""
    if len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME // 2]}...{name[-_LONGEST_NAME // 2 :]}"
    return name if name.isprintable() else repr(name)
