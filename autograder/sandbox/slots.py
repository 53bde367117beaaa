"""A launcher's scratch folders. They are reused, because each has its confinement prepared."""

import os
import pwd
import socket
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ..errors import GraderFault
from ..runtime.scratch import Scratch, empty
from .control import scratch_folder

# A range that neither the distributions nor systemd hand out.
_USERS = range(60578, 61184)


@dataclass(frozen=True, eq=False)
class Slot:
    number: int
    folder: Path
    user: int

    def fill(self, files: Mapping[str, bytes]) -> Scratch:
        scratch = Scratch(self.folder)
        scratch.fill(files)
        if self.user != os.geteuid():
            for path in (self.folder, *self.folder.rglob("*")):
                os.chown(path, self.user, self.user)
        return scratch


class Slots:
    """With `own_users`, each slot belongs to a user that no other child on the machine has."""

    def __init__(self, root: Path, *, own_users: bool) -> None:
        self._root = root
        self._own_users = own_users
        self._free: list[Slot] = []
        self._numbers = count()
        self._claims = ExitStack()
        root.mkdir()
        root.chmod(0o711)

    def take(self) -> Slot:
        if self._free:
            return self._free.pop()
        number = next(self._numbers)
        folder = scratch_folder(self._root, number)
        folder.mkdir(mode=0o700)
        return Slot(number, folder, self._claim_user() if self._own_users else os.geteuid())

    def give_back(self, slot: Slot) -> None:
        with suppress(OSError):  # One that cannot be emptied is never used again.
            empty(slot.folder)
            self._free.append(slot)

    def close(self) -> None:
        self._claims.close()

    def _claim_user(self) -> int:
        """The claim is an abstract socket's name: a lock that leaves no file behind."""
        taken = {user.pw_uid for user in pwd.getpwall()}
        claim = self._claims.enter_context(socket.socket(socket.AF_UNIX))
        for user in _USERS:
            if user not in taken:
                with suppress(OSError):
                    claim.bind(f"\0autograder-user-{user}")
                    return user
        raise GraderFault(f"All of the sandbox's {len(_USERS)} user ids are in use.")
