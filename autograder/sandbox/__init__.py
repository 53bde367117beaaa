"""Run code that is not trusted: each child is forked from a clean template, then confined."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from ..runtime.process import Launcher
from ..runtime.startup import DEFAULT_SERVE
from .methods import Method, best_method

__all__ = ["open_launcher", "require_confinement"]


def require_confinement() -> str:
    """Name the method of confinement in use, or raise InputError to say why there is none."""
    return best_method().value


def open_launcher(
    *,
    hidden: Sequence[Path],
    preload: Sequence[str],
    memory_mb: int,
    confined: bool = True,
    serve: str = DEFAULT_SERVE,
) -> AbstractContextManager[Launcher]:
    """A launcher for one thread at a time. Returns at once, and warms up in the background.

    Children cannot read the `hidden` paths, nor the `autograder` package: whatever they need of
    it must be imported by `serve`'s module or be in `preload`. `memory_mb` is their room above
    the interpreter and the preloaded modules.
    """
    if not confined and sys.platform != "linux":
        from ..runtime.local import LocalLauncher

        return LocalLauncher(preload, memory_mb, serve=serve)
    method = best_method() if confined else Method.NONE
    from .launcher import TemplateLauncher

    return TemplateLauncher(method, hidden, preload, memory_mb, serve)
