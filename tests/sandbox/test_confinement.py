"""What confined code cannot do. Every target is a file, server or process of the test's own."""

import os
import socket
import subprocess

import pytest

from .machine import PRELUDE, Refused, was_refused

CHANGES = [
    "open(file, 'a').write('x')",
    "open(folder + '/new', 'w')",
    "os.mkdir(folder + '/new')",
    "os.unlink(file)",
    "os.rename(file, 'stolen')",
    "os.link(file, 'link')",
    "os.truncate(file, 0)",
    "os.open(file, os.O_RDONLY | os.O_TRUNC)",
    "os.chmod(file, 0o777)",
    "os.fchmod(os.open(file, os.O_RDONLY), 0o777)",
    "os.chown(file, os.getuid(), -1)",
    "os.utime(file, (0, 0))",
    "fcntl.flock(os.open(file, os.O_RDONLY), fcntl.LOCK_EX)",
]


def try_change(host, change, file):
    return host.run(f"{PRELUDE}file, folder = {str(file)!r}, {str(file.parent)!r}\n{change}")


def owned_file(folder, user):
    file = folder / "file"
    file.write_text("original")
    os.chown(file, user, -1)
    return file


@pytest.mark.parametrize("change", CHANGES)
def test_each_change_works_unconfined(unconfined, machine, change):
    file = owned_file(machine.folder_for(unconfined.user), unconfined.user)
    assert try_change(unconfined, change, file) is None


@pytest.mark.parametrize("place", ["shared folder", "readable library"])
def test_nothing_outside_scratch_can_be_changed(host, machine, place):
    if place == "shared folder":
        file = owned_file(machine.folder_for(host.user), host.user)
        file.parent.chmod(0o1777)
        file.chmod(0o666)
    else:
        file = machine.top / "linked_package/__init__.py"
        os.chown(file, host.user, -1)
        assert host.run(f"result = open({str(file)!r}).read()") == "value = 7"

    def state():
        status = file.stat()
        return file.read_text(), status.st_mode, status.st_mtime_ns, set(file.parent.iterdir())

    before = state()
    for change in [*CHANGES, "os.setxattr(file, 'user.note', b'x')"]:
        result = try_change(host, change, file)
        assert was_refused(result) or "cross-device" in str(result), (change, result)
    assert state() == before


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_no_server_can_be_reached(host, unconfined, family):
    with socket.socket(getattr(socket, family)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else "")
        server.listen()
        code = f"{PRELUDE}socket.socket(socket.{family}).connect({server.getsockname()!r})"
        assert was_refused(host.run(code))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        assert unconfined.run(code) is None


def test_no_socket_of_any_family_can_be_made(host):
    for family in range(46):
        result = host.run(f"import socket; socket.socket({family}, socket.SOCK_DGRAM)")
        assert result.startswith("PermissionError"), family


@pytest.mark.parametrize(
    "code",
    [
        "os.fork() or os._exit(0); os.wait()",
        "subprocess.run([sys.executable, '-V'])",
        "os.waitpid(os.posix_spawn(sys.executable, ['python', '-V'], {}), 0)",
        "socket.socketpair()",
        "os.memfd_create('hoard')",
        "mmap.mmap(-1, 4096)",
        "libc('shmctl', libc('shmget', 0, 4096, 0o600), 0, None)",
        "libc('msgctl', libc('msgget', 0, 0o600), 0, None)",
        "libc('prctl', 1, 0, 0, 0, 0)",  # Would undo the signal that ends it with its template.
        "os.symlink('target', 'link')",
        "os.mkfifo('fifo')",
    ],
)
def test_no_new_processes_and_no_ways_round_the_limits(host, unconfined, code):
    assert unconfined.run(PRELUDE + code) is None
    assert was_refused(host.run(PRELUDE + code))


@pytest.mark.parametrize(
    "code",
    [
        "os.execv(sys.executable, ['python', '-V'])",
        "libc('syscall', 425, 1, ctypes.create_string_buffer(120))",  # io_uring_setup
        "libc('unshare', 0x10000000)",
        "os.chroot('.')",
        "os.setuid(0)",
    ],
)
def test_a_child_cannot_change_what_it_is(host, code):
    assert was_refused(host.run(PRELUDE + code))


def test_limits_cannot_be_raised(host):
    result = host.run(PRELUDE + "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")
    assert result == "ValueError: not allowed to raise maximum limit"


@pytest.fixture
def bystander(ordinary_user):
    user = {} if ordinary_user == os.geteuid() else {"user": ordinary_user, "group": ordinary_user}
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **user) as process:
        yield process


@pytest.mark.parametrize(
    "code",
    [
        "os.kill(pid, signal.SIGCONT)",
        "libc('sigqueue', pid, signal.SIGCONT, 0)",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "os.sched_setaffinity(pid, os.sched_getaffinity(0))",
        "resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
    ],
)
def test_other_processes_cannot_be_touched(host, unconfined, bystander, code):
    code = f"{PRELUDE}pid = {bystander.pid}\n{code}"
    assert was_refused(host.run(code))
    assert unconfined.run(code) is None


def test_no_tracing_and_no_signals_to_the_template(host, bystander):
    for code in (f"libc('ptrace', 0x4206, {bystander.pid}, 0, 0)", "os.kill(os.getppid(), 0)"):
        assert was_refused(host.run(PRELUDE + code)), code


def test_a_folder_that_cannot_be_listed_hides_no_files(host):
    code = """
import os, time
os.mkdir('hoard', 0o300)
for number in range(1100):
    open(f'hoard/{number}', 'w').close()
time.sleep(60)
"""
    with pytest.raises(Refused, match=r"Stopped: .* too much to disk"):
        host.run(code)
    assert host.run("import os; result = os.listdir()") == []


def test_the_next_child_finds_nothing_of_the_last(host):
    code = "import threading, time; threading.Thread(target=time.sleep, args=[60]).start()"
    assert host.run(code, {"mine.py": ""}) is None
    assert host.run("import os; result = os.listdir()") == []


def test_ordinary_code_works(host):
    code = """
import concurrent.futures, decimal, fractions, getpass, hashlib, os, tempfile, zlib
import linked_package, numpy as np, scipy.linalg
import matplotlib.pyplot as plt
plt.plot([1, 2]); plt.title('é'); plt.savefig('plot.png'); plt.show()
os.makedirs('a/b'); np.save('a/b/table', np.arange(3)); os.rename('a/b/table.npy', 'a/b/t.npy')
with tempfile.TemporaryFile() as file, open(os.devnull, 'w') as null, open('data/own', 'a') as f:
    file.write(b'x'); os.fsync(file); null.write('x'); f.write('!')
with concurrent.futures.ThreadPoolExecutor(8) as pool:
    total = sum(pool.map(abs, range(-3, 3)))
result = [
    open('plot.png', 'rb').read(4), np.load('a/b/t.npy').tolist(), open('data/own').read(), total,
    scipy.linalg.solve([[2]], [1]).tolist(), str(fractions.Fraction(2, 4)), linked_package.value,
]
"""
    expected = [b"\x89PNG", [0, 1, 2], "mine!", 9, [0.5], "1/2", 7]
    assert host.run(code, {"data/own": "mine", "a.py": code}) == expected


def test_libraries_can_be_imported_from_inside(host):
    code = "import scipy.linalg, PIL.Image, statistics; result = float(scipy.linalg.det([[2]]))"
    assert host.run(code) == 2
