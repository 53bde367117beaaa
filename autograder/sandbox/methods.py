"""Which method of confinement this machine allows."""

import os
import sys
from enum import Enum
from functools import cache
from pathlib import Path

from ..errors import InputError

# Bits of the capability mask: CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID, SETUID, SYS_CHROOT, MKNOD.
_JAIL_CAPABILITIES = sum(1 << bit for bit in (0, 1, 3, 5, 6, 7, 18, 27))


class Method(Enum):
    LANDLOCK = "Landlock and seccomp"
    JAIL = "an unprivileged user in a chroot, and seccomp"
    NONE = "no confinement"


def refusal(cause: str) -> InputError:
    return InputError(
        f"Student code cannot be confined here: {cause}. "
        "If you trust the code, --no-sandbox runs it unconfined, with the same time limits."
    )


@cache
def best_method() -> Method:
    if sys.platform != "linux":
        raise refusal("the sandbox needs Linux")
    status = _own_status()
    if "Seccomp" not in status:
        raise refusal("this kernel has no seccomp, or /proc is not mounted")
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        raise refusal(
            "the libseccomp library is missing. Install the package libseccomp2 (Debian, Ubuntu) "
            "or libseccomp (Fedora, Arch, Alpine)"
        ) from None
    if _has_landlock():
        return Method.LANDLOCK
    if os.geteuid() != 0:
        raise refusal(
            "Landlock (Linux 5.13) is not available, and without it the grader needs root"
        )
    if int(status["CapEff"], 16) & _JAIL_CAPABILITIES != _JAIL_CAPABILITIES:
        raise refusal(
            "Landlock (Linux 5.13) is not available, and root lacks one of the capabilities CHOWN, "
            "DAC_OVERRIDE, FOWNER, KILL, MKNOD, SETGID, SETUID and SYS_CHROOT"
        )
    return Method.JAIL


def _own_status() -> dict[str, str]:
    try:
        lines = Path("/proc/self/status").read_text(errors="replace").splitlines()
    except OSError:
        return {}
    return {key: value for key, _, value in (line.partition(":") for line in lines)}


def _has_landlock() -> bool:
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except py_landlock.LandlockError:
        return False
    return True
