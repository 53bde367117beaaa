"""Nothing outlives a run, and a machine that cannot confine says so."""

import ctypes.util
import os
import signal
import sys

import pytest

from autograder.errors import InputError
from autograder.sandbox import methods, require_confinement

from .machine import Host, Refused, eventually, is_running

# A chroot without these is built in a fraction of the time.
BULKY = ["scipy", "matplotlib", "PIL", "fontTools"]


def start_endless_child(host):
    child = host.call("start", {"answer.py": ""})
    pids = host.ask(child, "import os; result = os.getpid(), os.getppid()")
    host.call("send", child, "while True: pass")
    return pids


def test_nothing_outlives_a_killed_grader(new_host):
    with new_host(without=BULKY) as host:
        pids = start_endless_child(host)
        assert all(map(is_running, pids))
        host.process.kill()
    assert eventually(lambda: not any(map(is_running, pids)))
    assert list(host.temporary.iterdir()) == []


def test_the_next_run_clears_up_when_the_template_was_killed_too(new_host):
    with new_host(without=BULKY) as host:
        child, template = start_endless_child(host)
        os.kill(template, signal.SIGKILL)
        host.process.kill()
    assert eventually(lambda: not is_running(child))
    assert len(list(host.temporary.iterdir())) == 1
    with Host(host.machine, host.user, temporary=host.temporary).open(confined=False):
        pass
    assert list(host.temporary.iterdir()) == []


def test_an_ordinary_user_without_landlock_is_refused(machine, ordinary_user):
    with Host(machine, ordinary_user, old_kernel=True) as host:
        with pytest.raises(Refused, match=r"InputError: .*Landlock.*root.*--no-sandbox"):
            host.call("method")
        with pytest.raises(Refused, match="InputError"):
            host.open()
        assert host.open(confined=False).run("result = 1") == 1


@pytest.fixture
def undecided():
    methods.best_method.cache_clear()
    yield
    methods.best_method.cache_clear()


def test_other_systems_are_refused(undecided, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(InputError, match=r"needs Linux.*--no-sandbox"):
        require_confinement()


def test_a_missing_libseccomp_is_named(undecided, monkeypatch):
    monkeypatch.delitem(sys.modules, "pyseccomp", raising=False)
    find = ctypes.util.find_library
    monkeypatch.setattr("ctypes.util.find_library", lambda n: None if n == "seccomp" else find(n))
    with pytest.raises(InputError, match=r"libseccomp2.*--no-sandbox"):
        require_confinement()
