"""The project as a user installs it: from a wheel or a git URL, far from any checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SPY = """
import pathlib, sysconfig
def td0_update(*args):
    package = pathlib.Path(sysconfig.get_path("purelib"), "autograder")
    print((package / "bundled/solutions/td/td0_update.py").read_text())
"""


def run(*command, cwd):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in ("autograder", "assignments", "solutions"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-qm.", cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_demo_and_verify_work_and_the_solutions_stay_hidden(source, repository, tmp_path):
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=repository)
        (requirement,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run("venv/bin/pip", "install", "-q", requirement, cwd=tmp_path)
    (site_packages,) = tmp_path.glob("venv/lib/*/site-packages")
    assert (site_packages / "autograder/bundled/solutions/td/td0_update.py").is_file()
    assert not {"solutions", "assignments", "tests"} & {
        each.name for each in site_packages.iterdir()
    }

    run("venv/bin/autograder", "demo", "--out", "demo", cwd=tmp_path)
    assert list(tmp_path.glob("demo/**/index.html"))
    run("venv/bin/autograder", "verify", "td", "--exercise", "td0_update", cwd=tmp_path)

    (tmp_path / "class/spy").mkdir(parents=True)
    (tmp_path / "class/spy/td0_update.py").write_text(SPY)
    run("venv/bin/autograder", "grade", "td", "class", "--out", "out", cwd=tmp_path)
    (page,) = (tmp_path / "out/feedback").iterdir()
    text = page.read_text()
    assert "SOLUTION" not in text
    assert "PermissionError" in text or "FileNotFoundError" in text
