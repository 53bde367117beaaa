"""A grader in a process of its own, so that tests can choose its user and its kernel features.

Each line of input is `[command, *arguments]` in JSON, and is answered by one line.
"""

import errno
import json
import sys
from pathlib import Path

import pyseccomp

from autograder.errors import GraderFault, InputError
from autograder.runtime.process import Stopped
from autograder.sandbox import open_launcher, require_confinement

# Linux 4.14 lacks all of these calls, Landlock's among them.
FIRST_NEW_CALL, LAST_KNOWN_CALL = 424, 470


def pretend_to_be_an_old_kernel():
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for number in range(FIRST_NEW_CALL, LAST_KNOWN_CALL):
        rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), number)
    rules.load()


class Commands:
    def __init__(self):
        self.children = []
        self.secrets = []

    def old_kernel(self):
        pretend_to_be_an_old_kernel()

    def method(self):
        return require_confinement()

    def remember(self, path):
        self.secrets.append(Path(path).read_bytes())

    def open(self, hidden, confined):
        paths = [Path(path) for path in hidden]
        self.launcher = open_launcher(
            hidden=paths, preload=[], memory_mb=256, confined=confined, serve="probe:serve"
        )

    def start(self, files):
        encoded = {name: text.encode() for name, text in files.items()}
        self.children.append(self.launcher.start(encoded))
        return len(self.children) - 1

    def run(self, child, code):
        self.children[child].send(code.encode())
        return self.children[child].receive(30).decode()

    def send(self, child, code):
        self.children[child].send(code.encode())

    def close(self, child):
        self.children[child].close()


if __name__ == "__main__":
    commands = Commands()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            reply = [getattr(commands, name)(*arguments), None]
        except (GraderFault, InputError, Stopped) as error:
            reply = [None, f"{type(error).__name__}: {error}"]
        print(json.dumps(reply), flush=True)
    if hasattr(commands, "launcher"):
        commands.launcher.__exit__(None, None, None)
