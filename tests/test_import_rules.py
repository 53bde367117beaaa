"""Which parts of the package may import what."""

import sys

import grimp
import pytest

STUDENT_SIDE = ("errors", "runtime", "feedback", "home", "rl")


@pytest.fixture(scope="module")
def imports():
    """Every (importer, imported), also from inside functions."""
    graph = grimp.build_graph(
        "autograder",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )
    pairs = {(a, b) for a in graph.modules for b in graph.find_modules_directly_imported_by(a)}
    assert ("autograder.runtime.judge", "numpy") in pairs
    return {(a, b) for a, b in pairs if not inside(a, "bundled")}


def inside(module, *parts):
    return any(f"{module}.".startswith(f"autograder.{part}.") for part in parts)


def test_the_engine_never_imports_the_rl_library(imports):
    assert [(a, b) for a, b in imports if inside(b, "rl") and not inside(a, "rl")] == []


def test_what_handouts_carry_needs_only_numpy(imports):
    others = {
        (a, b)
        for a, b in imports
        if inside(a, *STUDENT_SIDE)
        and not inside(b, *STUDENT_SIDE)
        and b not in sys.stdlib_module_names | {"numpy"}
    }
    # Drawing the experiments is optional, and says what to install.
    assert {b for _, b in others} <= {"matplotlib"}
    assert all(inside(a, "home") for a, _ in others)


def test_only_its_adapter_imports_nbgrader(imports):
    assert [a for a, b in imports if b == "nbgrader" and not inside(a, "platforms")] == []
