"""The system calls that student code may make, as a seccomp filter. All others fail."""

import ctypes
import errno
import fcntl
import mmap
import os
import struct
import tempfile
import termios
from contextlib import suppress

import pyseccomp
from pyseccomp import EQ, MASKED_EQ, Arg

from ..runtime.startup import prctl

# Landlock or the jail decides which files these reach. Names that a processor lacks are skipped.
_FILES = """
    read readv pread64 write writev pwrite64 lseek _llseek close dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx stat64 lstat64 fstat64 fstatat64 access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask ftruncate ftruncate64
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
"""
_MEMORY = "brk munmap mremap mprotect madvise"
_THREADS = """
    futex futex_time64 set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    exit exit_group
"""
_SIGNALS_AND_TIME = """
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_gettime64 clock_getres gettimeofday time times getrusage
    poll ppoll select _newselect pselect6
"""
_FACTS = """
    getpid gettid getppid getuid geteuid getgid getegid getgroups getresuid getresgid
    getrlimit ugetrlimit uname sysinfo getrandom
"""
# Refused as "not permitted", which tells a student more than "not implemented". The rest must
# stay "not implemented": that makes the C library fall back from clone3, say, to clone.
_REFUSED = """
    socket socketpair fork vfork execve execveat chmod fchmod fchmodat chown fchown lchown fchownat
    utimensat truncate link linkat symlink symlinkat mknod mknodat
"""
# No F_SETOWN, leases or locks: they signal or stall other processes.
_FCNTLS = (
    fcntl.F_DUPFD,
    fcntl.F_DUPFD_CLOEXEC,
    fcntl.F_GETFD,
    fcntl.F_SETFD,
    fcntl.F_GETFL,
    fcntl.F_SETFL,
)
_IOCTLS = (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD, termios.TCGETS)

_CLONE_FILES_AND_THREAD = 0x400 | 0x10000
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, _PR_SET_NO_NEW_PRIVS = 22, 2, 38
_INSTRUCTION_BYTES = 8
_OWN_PID = 0x7E57AB1E
"""Stands for the child's pid, which is not known when the filter is compiled."""


class SyscallFilter:
    """Compiled once, in the template: compiling takes longer than all the rest of a start."""

    def __init__(self) -> None:
        prctl(_PR_SET_NO_NEW_PRIVS, 1)  # Children inherit it. Landlock needs it too.
        with tempfile.TemporaryFile() as file:
            _rules().export_bpf(file)
            file.seek(0)
            self._compiled = file.read()
        self._program = ctypes.create_string_buffer(len(self._compiled))
        self._header = ctypes.create_string_buffer(
            struct.pack(
                "HP", len(self._compiled) // _INSTRUCTION_BYTES, ctypes.addressof(self._program)
            )
        )

    def load(self) -> None:
        self._program.raw = self._compiled.replace(
            struct.pack("I", _OWN_PID), struct.pack("I", os.getpid())
        )
        prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._header))


def _rules() -> pyseccomp.SyscallFilter:
    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.ENOSYS))
    with suppress(OSError):  # A search tree loads faster than a list. It needs libseccomp 2.5.
        rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, 2)
    refuse = pyseccomp.ERRNO(errno.EPERM)

    def add(action: int, names: str, *conditions: Arg) -> None:
        for name in names.split():
            if (number := pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name)) >= 0:
                rules.add_rule(action, number, *conditions)

    def allow(names: str, *conditions: Arg) -> None:
        add(pyseccomp.ALLOW, names, *conditions)

    allow(_FILES + _MEMORY + _THREADS + _SIGNALS_AND_TIME + _FACTS)
    add(refuse, _REFUSED)
    # These succeed without doing anything: time spent waiting for the disk is not charged.
    add(pyseccomp.ERRNO(0), "fsync fdatasync msync")
    # Threads must share their descriptors, or each would have a limit of its own.
    allow("clone", Arg(0, MASKED_EQ, _CLONE_FILES_AND_THREAD, _CLONE_FILES_AND_THREAD))
    add(refuse, "clone", Arg(0, MASKED_EQ, _CLONE_FILES_AND_THREAD, 0))
    allow("kill tgkill", Arg(0, EQ, _OWN_PID))
    add(refuse, "kill tgkill", Arg(0, pyseccomp.NE, _OWN_PID))
    # Shared anonymous memory would stay in use, but uncounted, once most of it was unmapped.
    for flag in (mmap.MAP_SHARED, mmap.MAP_ANONYMOUS):
        allow("mmap mmap2", Arg(3, MASKED_EQ, flag, 0))
    allow("prlimit64", Arg(0, EQ, 0))
    for command in _FCNTLS:
        allow("fcntl fcntl64", Arg(1, EQ, command))
    for command in _IOCTLS:
        allow("ioctl", Arg(1, EQ, command))
    # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened only for reading.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for writing in (os.O_WRONLY, os.O_RDWR):
            allow(name, Arg(flags, MASKED_EQ, os.O_ACCMODE, writing))
    return rules
