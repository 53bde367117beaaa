"""Git clones: a folder per repository, named `<assignment>-<login>`."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from ..tree import Entry
from .pieces import children

_SAMPLE = 20


def are_clones(folders: Sequence[Entry]) -> bool:
    sample = folders[:_SAMPLE]
    clones = sum(any(entry.name == ".git" for entry in children(folder)) for folder in sample)
    return 2 * clones > len(sample)


def logins(names: Sequence[str], parent: str, known_ids: Collection[str]) -> dict[str, str]:
    """Each repository's name without the prefix that they all share.

    A login may hold hyphens too, so a name is never split on its own.
    """
    columns = zip(*(name.split("-")[:-1] for name in names), strict=False)
    shared = [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, columns)]
    prefixes = ["-".join(shared[:length]) + "-" for length in range(len(shared), 0, -1)]
    # GitHub Classroom's folder is `<prefix>submissions`.
    prefix = max(
        prefixes,
        key=lambda prefix: (
            sum(name.removeprefix(prefix) in known_ids for name in names),
            parent == f"{prefix}submissions",
        ),
        default="",
    )
    return {name: name.removeprefix(prefix) for name in names}
