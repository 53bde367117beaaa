"""A Gradescope-shaped tree in a scratch folder, on Python 3.10 and what looks like Linux 4.14."""

import json
import os
import shutil
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil

from .work import run

PYTHON_VARIABLE = "AUTOGRADER_TEST_PYTHON310"
MEMORY_MB = 768
DUE = "2027-02-01T23:59:00.000000-08:00"
ON_TIME, LATE = "2027-02-01T23:59:40.123456-08:00", "2027-02-03T08:00:00.000000-08:00"
OLD_KERNEL = """
import os, sys
from tests.sandbox.host import pretend_to_be_an_old_kernel
pretend_to_be_an_old_kernel()
del os.environ["PYTHONPATH"]
os.execv(sys.argv[1], sys.argv[1:])
"""


def metadata(created_at, **own):
    user = {"id": 1, "name": "Mira Quill", "email": "mquill@example.edu", **own}
    return {"created_at": created_at, "assignment": {"due_date": DUE}, "users": [user]}


class Container:
    def __init__(self, root, bundle):
        assert os.geteuid() == 0, "Gradescope starts the grader as root"
        self.root = root
        self.unpack(bundle)
        (root / "bin").mkdir()
        # A test must not install anything on the machine, so apt-get fails.
        python = f'exec "{shutil.which(os.environ[PYTHON_VARIABLE])}" "$@"'
        for name, line in (("python3", python), ("apt-get", "false")):
            (root / "bin" / name).write_text(f"#!/bin/sh\n{line}\n")
            (root / "bin" / name).chmod(0o755)
        self.env = {"AUTOGRADER_ROOT": str(root), "PATH": f"{root / 'bin'}:{os.environ['PATH']}"}
        run("bash", root / "source/setup.sh", cwd=root, env=self.env)
        assert run(root / "venv/bin/python", "--version").startswith("Python 3.10.")

    def unpack(self, bundle):
        shutil.rmtree(self.root / "source", ignore_errors=True)
        with zipfile.ZipFile(bundle) as archive:
            archive.extractall(self.root / "source")
        shutil.copy(self.root / "source/run_autograder", self.root)
        (self.root / "run_autograder").chmod(0o755)

    def receive(self, files, created_at=ON_TIME):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, text in files.items():
            (self.root / "submission" / name).write_text(text)
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata(created_at)))

    def grade(self, files, created_at=ON_TIME, status=0):
        """Also sets `log`, and `peak_mb`: the most that all its processes held together."""
        self.receive(files, created_at)
        command = [sys.executable, "-c", OLD_KERNEL, self.root / "run_autograder"]
        env = os.environ | self.env | {"PYTHONPATH": str(Path(__file__).parents[2])}
        with (self.root / "log").open("w") as log:
            grader = psutil.Popen(command, cwd=self.root, env=env, stdout=log, stderr=log)
        self.peak_mb = 0
        while grader.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [grader, *grader.children(recursive=True)]
                held = sum(each.memory_info().rss for each in family)
                self.peak_mb = max(self.peak_mb, held / 2**20)
            time.sleep(0.05)
        self.log = (self.root / "log").read_text()
        assert grader.returncode == status, self.log
        return json.loads((self.root / "results/results.json").read_text())
