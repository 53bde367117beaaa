"""All that a template is told. It must be harmless in a student's hands: children inherit it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    method: str
    """The name of a `Method`."""
    workspace: str
    root: str
    """The folder, in the workspace, that holds the scratch folders."""
    libraries: list[str]
    """The children's `sys.path`."""
    homes: dict[str, str]
    """The folder to import each top-level package of `preload` and `serve` from."""
    hidden: list[str]
    preload: list[str]
    slow_imports: list[str]
    """Preloaded too, if they can be."""
    memory_mb: int
    serve: str
