import json
import shutil
import stat

import pytest
import yaml

from autograder.course import Course, bundled_course
from autograder.course.scaffold import WORKFLOW, copy_course, pip_source
from tests.authoring.instructor import BASICS, autograder


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_each_copy_has_the_whole_course_and_a_seed_of_its_own(tmp_path):
    one, other = (Course(tmp_path / name) for name in ("one", "deep/other"))
    for course in (one, other):
        assert autograder("init", course.root).returncode == 0
    assert len({one.seed, other.seed, bundled_course().seed}) == 3
    assert one.names == bundled_course().names
    for name in one.names:
        copy, original = one.assignment(name), bundled_course().assignment(name)
        assert contents(copy.folder).items() <= contents(original.folder).items()
        assert all(copy.reference(e) == original.reference(e) for e in original.settings.exercises)
    tops = {path.name for path in one.root.iterdir()}
    assert tops == {"assignments", "solutions", "README.md", ".gitignore", ".github"}
    assert not list(one.root.rglob("*.pyc"))


@pytest.mark.parametrize("mine", ["README.md", "solutions/seed.txt", ".github/workflows/a.yml"])
def test_nothing_is_overwritten(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / mine).write_text("mine")
    before = contents(tmp_path)
    done = autograder("init", tmp_path)
    assert done.returncode == 2
    assert f"already has {mine.partition('/')[0]}" in done.stdout
    assert contents(tmp_path) == before


def test_a_new_repository_can_be_filled(tmp_path):
    (tmp_path / ".git").mkdir()
    assert autograder("init", ".", cwd=tmp_path).returncode == 0
    assert Course(tmp_path).names == bundled_course().names


@pytest.mark.parametrize("target", ["file", "file/course"])
def test_a_file_in_the_way_is_named(tmp_path, target):
    (tmp_path / "file").write_text("mine")
    done = autograder("init", tmp_path / target)
    assert done.returncode == 2
    assert str(tmp_path / "file") in done.stdout
    assert "Traceback" not in done.stdout


def test_a_copy_of_read_only_files_can_be_edited(tmp_path):
    source = shutil.copytree(BASICS, tmp_path / "installed")
    for path in source.rglob("*"):
        path.chmod(0o555)
    copy_course(Course(source), tmp_path / "copy", "")
    assert all(path.stat().st_mode & stat.S_IWUSR for path in (tmp_path / "copy").rglob("*"))


def test_the_workflow_installs_from_the_source_and_verifies(tmp_path):
    source = 'file:///an odd: "place" #1'
    copy_course(Course(BASICS), tmp_path, source)
    workflow = yaml.safe_load((tmp_path / WORKFLOW).read_text())
    assert workflow["env"] == {"AUTOGRADER_SOURCE": source}
    install, verify = (step["run"] for step in workflow["jobs"]["verify"]["steps"] if "run" in step)
    assert 'pip install "${AUTOGRADER_SOURCE:?' in install
    assert verify.startswith("autograder verify")


@pytest.mark.parametrize(
    ("record", "source"),
    [
        ({"url": "file:///src/grader", "dir_info": {"editable": True}}, "file:///src/grader"),
        (
            {"url": "https://example.org/g.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.org/g.git@abc",
        ),
        ({"url": "file:///all.zip", "subdirectory": "g"}, "file:///all.zip#subdirectory=g"),
    ],
)
def test_the_source_is_where_pip_got_the_package(record, source):
    assert pip_source(json.dumps(record)) == source
