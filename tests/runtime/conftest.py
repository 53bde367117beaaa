from dataclasses import replace
from textwrap import dedent

import pytest

from autograder.runtime.grade import grade_work
from autograder.runtime.work import Work


@pytest.fixture
def grade(td, td_suite, td_launcher):
    """Grade the references with some modules replaced; gives results by exercise."""

    def grade(seconds=None, files=None, **replaced):
        sources = {name: td.reference(name) for name in td.settings.exercises}
        work = Work.from_modules(sources | {name: dedent(text) for name, text in replaced.items()})
        work.files.update(files or {})
        suite = replace(td_suite, seconds=seconds or td_suite.seconds, memory_mb=1024)
        return {result.name: result for result in grade_work(suite, work, td_launcher)}

    return grade
