"""A small machine to confine children on: a course with a whole Python installed inside it.

Any user can read that Python, wherever the one that runs the tests lies. It has the wheel's
layout, with the bundled solutions in site-packages.
"""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

import autograder

NOBODY = 65534
SECRET = "the-secret-that-no-student-may-see"
CHECKOUT_PACKAGE = Path(autograder.__file__).parent
HERE = Path(__file__).parent
PRELUDE = """
import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess, sys
def libc(name, *arguments):
    result = getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments)
    if result == -1:
        raise OSError(ctypes.get_errno(), name)
    return result
"""


def was_refused(result):
    return bool(re.match(r"(Permission|FileNotFound|OS)Error: \[Errno (1|2|13|38)\]", str(result)))


def link_or_copy(source, target):
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    if Path(source).stat().st_mode & 0o004:
        try:
            return os.link(Path(source).resolve(), target)
        except OSError:
            pass
    shutil.copy2(source, target)
    return Path(target).chmod(0o755)


def install(name, site, done):
    distribution = metadata.distribution(name)
    if distribution.name in done:
        return
    done.add(distribution.name)
    for file in set(distribution.files):  # A RECORD may list one twice.
        source = Path(distribution.locate_file(file))
        # Some versions of NumPy import from their own tests.
        unneeded = ".." in file.parts or ("tests" in file.parts and name != "numpy")
        if not unneeded and source.is_file():
            link_or_copy(source, site / file)
    for requirement in map(Requirement, distribution.requires or []):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            install(requirement.name, site, done)


class Machine:
    def __init__(self, top):
        self.top = top
        self.course = top / "course"
        self.prefix = self.course / ".venv"
        standard = self.prefix / sys.platlibdir / "python{}.{}".format(*sys.version_info)
        self.site = standard / "site-packages"
        self.python = self.prefix / "bin" / "python"
        self._install_python(standard)
        self.secrets = {
            "solution": self.course / "solutions/td/answer.py",
            "bytecode": self.course / "solutions/td/__pycache__/answer.pyc",
            "bundled solution": self.site / "autograder/bundled/solutions/td/answer.py",
            "copy in another environment": standard / "dist-packages/autograder/answer.py",
            "suite": top / "cache/suite",
            "result": top / "out/results.json",
            "classmate": top / "submissions/classmate/answer.py",
            "course inside site-packages": self.site / "other_course/solutions/answer.py",
            "editable install": top / "project/answer.py",
            "file that nobody thought to hide": top / "notes.txt",
        }
        for path in self.secrets.values():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(SECRET)
        (self.site / "project.pth").write_text(str(top / "project"))
        (self.site / "shortcut").symlink_to(self.course / "solutions")
        self.secrets["link into the course"] = self.site / "shortcut/td/answer.py"
        (top / "linked_package").mkdir()
        (top / "linked_package/__init__.py").write_text("value = 7")
        (self.site / "linked_package").symlink_to(top / "linked_package")
        (top / "alias").symlink_to(self.site / "other_course")
        self.hidden = [
            self.course,
            *(top / name for name in ("cache", "out", "submissions", "alias")),
        ]

    def _install_python(self, standard):
        link_or_copy(sys.executable, self.python)
        for library in Path(sys.base_prefix, "lib").glob("*.so*"):
            link_or_copy(library, self.prefix / "lib" / library.name)
        unneeded = shutil.ignore_patterns(
            "test", "*-packages", "config-*", "idlelib", "*.opt-?.pyc"
        )
        shutil.copytree(sysconfig.get_path("stdlib"), standard, True, unneeded, link_or_copy)
        done = set()
        for name in ("numpy", "scipy", "matplotlib", "py-landlock", "pyseccomp"):
            install(name, self.site, done)
        shutil.copytree(CHECKOUT_PACKAGE, self.site / "autograder")
        for script in ("host.py", "probe.py"):
            shutil.copy(HERE / script, self.top)

    def folder_for(self, user):
        folder = Path(tempfile.mkdtemp(dir=self.top))
        os.chown(folder, user, -1)
        return folder


class Refused(Exception):
    """The host met an InputError, a GraderFault or Stopped. The text starts with which."""


class Host:
    """Drives host.py."""

    def __init__(self, machine, user, *, old_kernel=False, temporary=None):
        self.machine = machine
        self.user = user
        self.temporary = temporary or machine.folder_for(user)
        other_user = {"user": user, "group": user, "extra_groups": []}
        self.process = subprocess.Popen(
            [machine.python, "-B", machine.top / "host.py"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=machine.course,
            env={
                "LD_LIBRARY_PATH": str(machine.prefix / "lib"),
                "PYTHONPATH": f"{machine.site}:{machine.top / 'project'}",
                "TMPDIR": str(self.temporary),
                "GRADER_TOKEN": SECRET,
            },
            **(other_user if user != os.geteuid() else {}),
        )
        if old_kernel:
            self.call("old_kernel")
        self.call("remember", str(machine.secrets["solution"]))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.communicate()

    def call(self, *command):
        print(json.dumps(command), file=self.process.stdin, flush=True)
        answer, error = json.loads(self.process.stdout.readline())
        if error:
            raise Refused(error)
        return answer

    def open(self, *, confined=True, without=()):
        hidden = [*self.machine.hidden, *(self.machine.site / package for package in without)]
        self.call("open", [str(path) for path in hidden], confined)
        return self

    def ask(self, child, code):
        return ast.literal_eval(self.call("run", child, code))

    def run(self, code, files=None):
        """What `code` leaves in `result`, or the error that it raises, in a child of its own."""
        child = self.call("start", files or {})
        try:
            return self.ask(child, code)
        finally:
            self.call("close", child)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
