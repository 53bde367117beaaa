import pytest

from .classroom import WITH_QUESTION, Classroom


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture
def essay_room(tmp_path):
    return Classroom(tmp_path, WITH_QUESTION)
