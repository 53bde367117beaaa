"""The zip that an instructor uploads. It needs no course sources to grade."""

import io
import stat
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from ...course import Assignment
from ...runtime.suite import Suite
from . import SETTINGS_FILE, SUITE_FILE

_PACKAGE = Path(__file__).resolve().parents[2]
_SCRIPTS = ("setup.sh", "run_autograder")
_LEFT_OUT = {"bundled", "demo", "__pycache__"}
# For Gradescope's harness, the grader, and the libraries that a child starts with.
_RESERVED_MB = 384


def bundle(
    assignment: Assignment, suite: Suite, container_mb: int, packages: Sequence[str] = ()
) -> bytes:
    """`packages` are more requirements, for students' code to import."""
    fitted = replace(suite, memory_mb=min(suite.memory_mb, container_mb - _RESERVED_MB))
    files: dict[str, bytes | str] = {
        **{name: Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _SCRIPTS},
        "requirements.txt": "".join(f"{line}\n" for line in (*_requirements(), *packages)),
        SUITE_FILE: fitted.to_bytes(),
        SETTINGS_FILE: assignment.settings.model_dump_json(),
        **dict(_package_files()),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the modes count.
            entry.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _requirements() -> list[str]:
    """All of ours: some are imported only when a submission of a rare kind comes."""
    return [line for line in metadata.requires("td-autograder") or () if "extra ==" not in line]


def _package_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(_PACKAGE.rglob("*")):
        name = path.relative_to(_PACKAGE.parent)
        if path.is_file() and _LEFT_OUT.isdisjoint(name.parts):
            yield name.as_posix(), path.read_bytes()
