"""The results that an output folder keeps between runs, in SQLite and JSON.

Every change is a transaction, so a run that is killed leaves each result whole or absent.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from filelock import FileLock, Timeout

from ..errors import GraderFault, InputError
from ..runtime.results import ExerciseResult
from ..submissions import Layout, Member, Submission
from .records import Record, read_results, to_json

STATE_FOLDER = ".autograder"
FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE assignment (name TEXT NOT NULL);
CREATE TABLE submissions (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE published (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE files (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE results (
    id TEXT PRIMARY KEY, files TEXT, checks TEXT, grader TEXT,
    outline BLOB, exercises BLOB, results BLOB, unpacked BLOB
);
PRAGMA user_version = {FORMAT};
"""

Ledger = Literal["submissions", "published", "files"]


class Basis(NamedTuple):
    """Digests of all that a result depends on. It holds for as long as they do."""

    files: str
    checks: str
    grader: str


@dataclass(frozen=True, slots=True)
class Received:
    """A submission as its download described it."""

    submission: Submission
    layout: Layout
    fingerprint: str

    def to_json(self) -> dict[str, Any]:
        each = self.submission
        return {
            "layout": self.layout.name,
            "fingerprint": self.fingerprint,
            "name": each.name,
            "email": each.email,
            "keys": list(each.keys),
            "members": [[one.name, one.email, one.student_id] for one in each.members],
            "submitted_at": each.submitted_at and each.submitted_at.isoformat(),
            "marked_late": each.marked_late,
        }

    @classmethod
    def from_json(cls, student_id: str, fields: Mapping[str, Any]) -> "Received":
        time = fields["submitted_at"]
        submission = Submission(
            student_id,
            fields["name"],
            fields["email"],
            tuple(fields["keys"]),
            tuple(Member(*member) for member in fields["members"]),
            time and datetime.fromisoformat(time),
            fields["marked_late"],
        )
        return cls(submission, Layout[fields["layout"]], fields["fingerprint"])


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def read(self, ledger: Ledger) -> dict[str, Any]:
        rows = self._database.execute(f"SELECT id, value FROM {ledger}")
        return {key: json.loads(value) for key, value in rows}

    def write(self, ledger: Ledger, values: Mapping[str, object]) -> None:
        with self._database:
            self._database.executemany(
                f"REPLACE INTO {ledger} VALUES (?, ?)",
                ((key, to_json(value).decode()) for key, value in values.items()),
            )

    def delete(self, table: Ledger | Literal["results"], keys: Iterable[str]) -> None:
        with self._database:
            self._database.executemany(f"DELETE FROM {table} WHERE id = ?", zip(keys))

    def bases(self) -> dict[str, Basis]:
        rows = self._database.execute("SELECT id, files, checks, grader FROM results ORDER BY id")
        return {student_id: Basis(*basis) for student_id, *basis in rows}

    def save(self, student_id: str, basis: Basis, record: Record) -> None:
        with self._database:
            self._database.execute(
                "REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (student_id, *basis, *record),
            )

    def part(
        self, student_id: str, name: Literal["outline", "exercises", "results", "unpacked"]
    ) -> bytes:
        """One field of the student's `Record`."""
        query = f"SELECT {name} FROM results WHERE id = ?"
        encoded: bytes = self._database.execute(query, [student_id]).fetchone()[0]
        return encoded

    def results(self, student_id: str) -> list[ExerciseResult]:
        return read_results(self.part(student_id, "results"))


@contextmanager
def open_store(
    out: Path, assignment: str, announce: Callable[[str], object] = lambda message: None
) -> Iterator[Store]:
    """Hold the output folder for one run. Any other waits its turn."""
    path = out / STATE_FOLDER / "store.sqlite"
    lock = FileLock(path.with_name("lock"))
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        announce(f"Another run is using {out}. Waiting for it to end.")
        lock.acquire()
    except OSError as error:
        raise InputError(f"Cannot write to {out}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(path)) as database:
            _prepare(database, out, assignment)
            yield Store(database)
    except sqlite3.OperationalError as error:
        raise GraderFault(f"The results in {path} could not be used: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path} is damaged: {error}. Grade into a new folder, and copy the marks file there."
        ) from error
    finally:
        lock.release()


def _prepare(database: sqlite3.Connection, out: Path, assignment: str) -> None:
    # With an exclusive lock the log needs no shared memory, so it also works on a network disk.
    for setting in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL"):
        database.execute(f"PRAGMA {setting}")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError(f"{out} was written by a later release of td-autograder. Use that one.")
    if version == 0:
        with database:
            database.executescript(_SCHEMA)
            database.execute("INSERT INTO assignment VALUES (?)", [assignment])
    (owner,) = database.execute("SELECT name FROM assignment").fetchone()
    if owner != assignment:
        raise InputError(
            f"{out} holds the results of {owner}, not {assignment}. Choose another with --out."
        )
