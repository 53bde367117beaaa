"""What confined code cannot see."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from autograder.sandbox.slots import Slots

from .machine import CHECKOUT_PACKAGE, PRELUDE, SECRET, was_refused


def test_no_secret_can_be_read(host, unconfined, machine):
    for name, path in machine.secrets.items():
        code = f"result = open({str(path)!r}).read()"
        assert unconfined.run(code) == SECRET, name
        assert was_refused(host.run(code)), name


def test_no_copy_of_the_package_can_be_read_or_imported(host, machine):
    for package in (CHECKOUT_PACKAGE, machine.site / "autograder"):
        assert was_refused(host.run(f"open({str(package / 'errors.py')!r})"))
    assert host.run("import autograder.cli").startswith(("ModuleNotFound", "Permission"))


def test_proc_cannot_be_read(host):
    grader = host.process.pid
    for path in ("self/maps", f"{grader}/environ", f"{grader}/cmdline", f"{grader}/mem"):
        assert was_refused(host.run(f"open('/proc/{path}')")), path
    assert was_refused(host.run(f"import os; os.readlink('/proc/{grader}/cwd')"))


def test_a_classmate_who_runs_at_the_same_time_is_out_of_reach(host):
    classmate = host.call("start", {"answer.py": SECRET})
    folder, pid = host.ask(classmate, "import os; result = os.getcwd(), os.getpid()")
    for code in (
        f"open('{folder}/answer.py')",
        f"open('{folder}/new', 'w')",
        f"os.listdir('{folder}')",
        f"os.kill({pid}, signal.SIGKILL)",
    ):
        assert was_refused(host.run(PRELUDE + code)), code
    assert host.ask(classmate, "result = open('answer.py').read()") == SECRET
    host.call("close", classmate)


def test_children_in_a_chroot_never_share_a_user(host, tmp_path):
    if "chroot" not in host.call("method"):
        pytest.skip("with Landlock, children keep the grader's user")
    children = [host.call("start", {}) for _ in range(2)]
    users = {host.ask(child, "import os; result = os.getuid()") for child in children}
    with closing(Slots(tmp_path / "another grader", own_users=True)) as slots:
        users.add(slots.take().user)
    for child in children:
        host.call("close", child)
    assert len(users - {0}) == 3


def skip_unless_inspectable(pid):
    try:
        Path(f"/proc/{pid}/mem").open("rb").close()
    except PermissionError:
        pytest.skip("needs the right to inspect the child (CAP_SYS_PTRACE)")


def test_memory_holds_nothing_of_the_grader_or_of_earlier_students(host):
    earlier = SECRET.upper()
    assert host.run(f"result = len({earlier!r})", {f"{earlier}.py": earlier}) == len(earlier)
    own = "something-that-this-child-does-hold"
    child = host.call("start", {})
    pid = host.ask(child, f"import os; kept = {own!r}; result = os.getpid()")
    skip_unless_inspectable(pid)
    found = set()
    with Path(f"/proc/{pid}/mem").open("rb", 0) as memory:
        for start, end in re.findall(r"(?m)^(\w+)-(\w+) rw", Path(f"/proc/{pid}/maps").read_text()):
            memory.seek(int(start, 16))
            region = memory.read(int(end, 16) - int(start, 16))
            found.update(text for text in (SECRET, earlier, own) if text.encode() in region)
    host.call("close", child)
    assert found == {own}


def test_the_environment_is_the_sandbox_s_own(host):
    environment, folder = host.run("import os; result = dict(os.environ), os.getcwd()")
    assert {name: value for name, value in environment.items() if "THREADS" not in name} == {
        "HOME": folder,
        "TMPDIR": folder,
        "MPLCONFIGDIR": folder,
        "LC_ALL": "C.UTF-8",
        "MPLBACKEND": "Agg",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }
    assert environment["OPENBLAS_NUM_THREADS"] == "1"


def test_a_child_has_no_capabilities_and_no_descriptors_but_its_own(host):
    other, child = host.call("start", {}), host.call("start", {})
    pid = host.ask(child, "import os; result = os.getpid()")
    code = """
import stat
result = []
for fd in range(1024):
    try: status = os.fstat(fd)
    except OSError: continue
    result.append("pipe" if stat.S_ISFIFO(status.st_mode) else status.st_rdev)
"""
    descriptors = host.ask(child, code)
    capabilities = re.findall(r"Cap(?:Eff|Prm):\s+(\w+)", Path(f"/proc/{pid}/status").read_text())
    host.call("close", child)
    host.call("close", other)
    assert descriptors == [Path("/dev/null").stat().st_rdev] * 3 + ["pipe"] * 2
    assert [int(mask, 16) for mask in capabilities] == [0, 0]
