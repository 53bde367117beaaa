"""Libraries that take longer to import than a submission takes to grade."""

from collections.abc import Mapping

# Each module to load before the fork, by the words that an import of it holds.
_SLOW = {
    "gymnasium": [b"gymnasium"],
    "matplotlib.pyplot": [b"matplotlib"],
    "pandas": [b"pandas"],
    "pylab": [b"pylab"],
    "scipy.linalg": [b"scipy"],
    "scipy.optimize": [b"scipy", b"optimize"],
    "scipy.signal": [b"scipy", b"signal"],
    "scipy.sparse.linalg": [b"scipy", b"sparse"],
    "scipy.special": [b"scipy", b"special"],
    "scipy.stats": [b"scipy", b"stats"],
    "seaborn": [b"seaborn"],
}


def slow_imports(files: Mapping[str, bytes]) -> tuple[str, ...]:
    """The slow modules that a submission seems to import. A wrong guess costs only time."""
    source = b"\n".join(content for name, content in files.items() if name.endswith(".py"))
    lines = (line.partition(b"#")[0] for line in source.splitlines() if b"import" in line)
    imports = b"\n".join(lines)
    return tuple(name for name, words in _SLOW.items() if all(word in imports for word in words))
