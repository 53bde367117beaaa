"""A student's code, arranged so that it can be run."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Work:
    files: dict[str, bytes]
    """By relative POSIX path. Modules are importable from the top level."""
    entries: dict[str, str]
    """For each exercise that was handed in, the top-level `.py` file that holds it."""
    origins: dict[str, str] = field(default_factory=dict)
    """For each file that was renamed, moved or converted, the path that the student gave it."""

    @classmethod
    def from_modules(cls, sources: dict[str, str]) -> "Work":
        """One well-named module per exercise, from source text by exercise name."""
        files = {f"{name}.py": source.encode() for name, source in sources.items()}
        return cls(files, {name: f"{name}.py" for name in sources})
