import os
from pathlib import Path

import pytest
from hypothesis import settings

from autograder.course import bundled_course
from autograder.sandbox import open_launcher
from autograder.suite import cache_folder, load_suite

# Suites are keyed by their content, so one cache can serve every test and every run.
os.environ.setdefault("AUTOGRADER_CACHE", str(Path(__file__).parent.parent / ".suite_cache"))

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def td():
    return bundled_course().assignment("td")


@pytest.fixture(scope="session")
def td_suite(td):
    return load_suite(td)


@pytest.fixture(scope="module")
def td_launcher(td, td_suite):
    with open_launcher(
        hidden=[td.course.root, cache_folder()],
        preload=td_suite.preload,
        memory_mb=td_suite.memory_mb,
    ) as launcher:
        yield launcher
