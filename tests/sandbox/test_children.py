"""What every launcher's children have in common: messages, limits, and why they stopped."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.errors import GraderFault
from autograder.runtime.local import LocalLauncher
from autograder.runtime.process import MAX_MESSAGE_BYTES, Stopped
from autograder.sandbox import open_launcher

from .machine import HERE, eventually, is_running

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

LAUNCHERS = {
    "fresh": lambda: LocalLauncher(memory_mb=200, serve="probe:serve", fork=False),
    "fork": lambda: LocalLauncher(memory_mb=200, serve="probe:serve"),
    "confined": lambda: open_launcher(hidden=[], preload=[], memory_mb=200, serve="probe:serve"),
}


@pytest.fixture(scope="module", params=list(LAUNCHERS) if sys.platform == "linux" else ["fresh"])
def launcher(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(HERE)
        with LAUNCHERS[request.param]() as opened:
            yield opened


@pytest.fixture
def child(launcher):
    started = launcher.start({"a.py": b"text", "data/b.txt": b"more"})
    yield started
    started.close()


def ask(child, code, seconds=30):
    child.send(code.encode())
    return ast.literal_eval(child.receive(seconds).decode())


def stop(child, code, seconds=30):
    with pytest.raises(Stopped) as stopped:
        ask(child, "import ctypes, os, signal, sys, threading, time\n" + code, seconds)
    return f"{stopped.value.status}: {stopped.value.reason}"


def test_a_child_works_among_its_files_and_leaves_none(child):
    code = "import os; result = open('a.py').read(), open('data/b.txt').read(), os.getcwd()"
    first, second, folder = ask(child, code)
    assert (first, second) == ("text", "more")
    child.close()
    child.close()
    assert list(Path(folder).glob("*")) == []


def test_messages_keep_their_order_and_size(child):
    child.send(b"channel.send(b''); channel.send(b'x' * 5_000_000)")
    child.send(b"result = len('" + b"y" * 5_000_000 + b"')")
    replies = [child.receive(30) for _ in range(4)]
    assert replies == [b"", b"x" * 5_000_000, b"None", b"5000000"]


def test_sending_never_waits_for_the_child(child):
    child.send(b"while True: pass")
    child.send(b" " * 5_000_000)
    with pytest.raises(Stopped) as stopped:
        child.receive(0.1)
    assert stopped.value.status == "timeout"


def test_messages_sent_before_a_death_arrive(child):
    child.send(b"import os; channel.send(b'last'); os._exit(4)")
    assert child.receive(30) == b"last"
    for _ in range(2):
        child.send(b"anything")
        with pytest.raises(Stopped, match=r"os._exit\(4\)"):
            child.receive(30)


def test_the_standard_descriptors_lead_nowhere(child):
    code = "import os; os.write(1, b'x' * 10**6); os.write(2, b'x'); result = os.read(0, 1)"
    assert ask(child, code) == b""


EVERY_DESCRIPTOR = """
for fd in range(256):
    try: os.write(fd, {})
    except OSError: pass
time.sleep(60)
"""


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("os._exit(0)", "os._exit(0)"),
        ("os._exit(1)", "os._exit(1)"),
        ("ctypes.memmove(8, b'x', 1)", "segmentation fault"),
        ("sys.exit('bye\\n')", "(SystemExit: bye )"),
        (EVERY_DESCRIPTOR.format("b'x'"), "wrote to a file descriptor"),
        ("while True: os.write(channel._replies, b'x' * 9999)", "wrote to a file descriptor"),
        (f"channel.send(bytes({MAX_MESSAGE_BYTES + 1}))", "wrote to a file descriptor"),
        ("os.close(channel._replies)", "closed a file descriptor"),
        ("[open(str(n), 'w').close() for n in range(1100)]; time.sleep(60)", "too much to disk"),
        ("[open(n, 'w').truncate(2**24) for n in 'xyz']; time.sleep(60)", "too much to disk"),
    ],
)
def test_crashes_have_their_own_reasons(child, code, reason):
    outcome = stop(child, code)
    assert outcome.startswith("crashed: ")
    assert reason in outcome


HELD_OPEN = """
import tempfile
files = [tempfile.TemporaryFile(dir='.') for _ in range(3)]
for file in files: file.truncate(2**24)
"""
KEPT_MAPPED = """
for file in files:
    ctypes.CDLL(None).mmap(None, 4096, 1, 1, file.fileno(), ctypes.c_long(0))
    file.close()
"""


@linux_only
@pytest.mark.parametrize(
    ("code", "status", "reason"),
    [
        ("os.abort()", "crashed", "signal 6"),
        ("open('big', 'wb').write(bytes(2**26))", "crashed", "too much to disk"),
        (HELD_OPEN + "time.sleep(60)", "crashed", "too much to disk"),
        (HELD_OPEN + KEPT_MAPPED + "time.sleep(60)", "crashed", "too much to disk"),
        ("hoard = []\nwhile True: hoard.append(bytes(10**6))", "out_of_memory", "more memory"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "out_of_memory", "killed"),
        (
            "threading.stack_size(2**16)\n"
            "for _ in range(300): threading.Thread(target=time.sleep, args=[60]).start()\n"
            "time.sleep(60)",
            "crashed",
            "threads",
        ),
    ],
)
def test_limits_have_their_own_reasons(child, code, status, reason):
    outcome = stop(child, code)
    assert outcome.startswith(status)
    assert reason in outcome


@linux_only
@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("while True: pass", "still computing"),
        ("threading.Thread(target=exec, args=['while 1: 0']).start(); time.sleep(60)", "computing"),
        ("time.sleep(60)", "still waiting"),
        ("while True: time.sleep(0.01)", "still waiting"),
        ("os.kill(os.getpid(), signal.SIGSTOP)", "still waiting"),
        ("os.close(channel._replies); time.sleep(60)", "still waiting"),
    ],
)
def test_endless_loops_and_sleeps_are_told_apart(child, code, reason):
    ask(child, "import ctypes, os, signal, sys, threading, time")
    outcome = stop(child, code, seconds=0.15)
    assert outcome.startswith("timeout: ")
    assert reason in outcome


@linux_only
def test_waiting_for_a_core_is_not_charged(launcher):
    core = {min(os.sched_getaffinity(0))}
    child, *rivals = [launcher.start({}) for _ in range(8)]
    for process in (child, *rivals):
        os.sched_setaffinity(ask(process, "import os, time; result = os.getpid()"), core)
    for rival in rivals:
        rival.send(b"while True: pass")
    # With an eighth of a core, this takes about three times its limit by the wall clock.
    code = "end = time.process_time() + 0.08\nwhile time.process_time() < end: pass\nresult = 1"
    try:
        assert ask(child, code, seconds=0.2) == 1
    finally:
        for process in (child, *rivals):
            process.close()


@pytest.mark.parametrize("kind", ["FAILED", "READY", "OUT_OF_MEMORY"])
def test_a_child_cannot_pass_its_end_off_as_the_grader_s_fault(child, kind):
    code = "from autograder.runtime import framing\n"
    code += f"os.write(channel._replies, framing.frame(framing.{kind}, b'\\xff')); os._exit(1)"
    assert stop(child, code).startswith(("crashed", "out_of_memory"))


@linux_only
def test_deeply_nested_folders_are_removed(child):
    folder = ask(child, "import os; result = os.getcwd()")
    code = "for _ in range(1200): os.mkdir('deep'); os.chdir('deep')\ntime.sleep(60)"
    assert "too much to disk" in stop(child, code)
    assert list(Path(folder).glob("*")) == []


def test_a_file_cannot_be_placed_outside_scratch(launcher, tmp_path):
    for name in ("../escaped", (tmp_path / "escaped").as_posix()):
        with pytest.raises(GraderFault, match="outside its scratch folder"):
            launcher.start({name: b""})


def test_names_that_cannot_be_stored_are_left_out(launcher):
    child = launcher.start({"a": b"", "a/b": b"", "x" * 300: b"", "nul\0": b"", "é.py": b""})
    assert ask(child, "import os; result = sorted(os.listdir())") == ["a", "é.py"]
    child.close()


@pytest.mark.parametrize("fork", [False, pytest.param(True, marks=linux_only)])
def test_a_local_child_that_cannot_start_is_the_grader_s_fault(probe, fork):
    launcher = LocalLauncher(["absent"], serve=probe, fork=fork)
    with launcher, pytest.raises(GraderFault, match="No module named 'absent'"):
        launcher.start({})


@linux_only
@pytest.mark.parametrize("fork", [False, True])
def test_a_local_child_ends_with_its_parent(tmp_path, fork):
    script = f"""
import os, sys
sys.path.insert(0, {str(HERE)!r})
from autograder.runtime.local import LocalLauncher
child = LocalLauncher(serve='probe:serve', fork={fork}).start({{}})
child.send(b"import os; channel.send(b'%d' % os.getpid())\\nwhile True: pass")
print(child.receive(30).decode(), flush=True)
os._exit(0)
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    pid = int(subprocess.check_output([sys.executable, "-c", script], env=environment))
    assert eventually(lambda: not is_running(pid))
