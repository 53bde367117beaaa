import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from .machine import HERE, NOBODY, Host, Machine

if sys.platform != "linux":
    collect_ignore = [
        "test_confinement.py",
        "test_lifetime.py",
        "test_secrets.py",
        "test_template.py",
    ]


@pytest.fixture
def probe(monkeypatch):
    """The name of the tests' own `serve`, made importable."""
    monkeypatch.syspath_prepend(HERE)
    return "probe:serve"


@pytest.fixture(scope="session")
def machine():
    # Not pytest's own folder, which other users cannot enter.
    top = Path(tempfile.mkdtemp(prefix="sandbox-tests-")).resolve()
    top.chmod(0o755)
    umask = os.umask(0o022)
    try:
        built = Machine(top)
    finally:
        os.umask(umask)
    yield built
    shutil.rmtree(top)


@pytest.fixture(scope="session")
def ordinary_user():
    return os.geteuid() or NOBODY


@pytest.fixture(scope="session", params=["landlock-root", "landlock-user", "chroot"])
def new_host(request, machine, ordinary_user):
    """Makes a grader, in each of the ways in which one can confine."""
    user = ordinary_user if request.param == "landlock-user" else 0
    if user == 0 and os.geteuid() != 0:
        pytest.skip("needs root")
    chroot = request.param == "chroot"
    if not chroot and not has_landlock():
        pytest.skip("needs a kernel with Landlock")

    def make(**options):
        host = Host(machine, user, old_kernel=chroot)
        assert ("chroot" if chroot else "Landlock") in host.call("method")
        return host.open(**options)

    return make


@pytest.fixture(scope="session")
def host(new_host):
    with new_host() as made:
        yield made


@pytest.fixture(scope="session")
def unconfined(machine, ordinary_user):
    """Shows that what the sandbox refuses would otherwise work."""
    with Host(machine, ordinary_user).open(confined=False) as made:
        yield made


def has_landlock():
    import py_landlock

    try:
        return py_landlock.get_abi_version() > 0
    except py_landlock.LandlockError:
        return False
