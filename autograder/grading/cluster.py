"""Run the job on a Dask cluster. Submissions are unpacked here, so no disk need be shared."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

from distributed import Client, Future, SchedulerPlugin, WorkerPlugin, get_worker, wait
from distributed.comm.addressing import get_address_host_port

from ..errors import InputError
from ..submissions import Unpacked
from .job import Job, Task
from .records import Record
from .versions import grader_digest
from .workers import Fault

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 30
_TASKS_PER_THREAD = 2


@contextmanager
def open_cluster(job: Job, address: str) -> Iterator["Cluster"]:
    with ExitStack() as stack:
        site = _Site(job)
        try:
            # A client that is given a malformed address hangs as it is discarded.
            get_address_host_port(address)
            client = stack.enter_context(Client(address, timeout=_SECONDS_TO_CONNECT))
            client.wait_for_workers(1, timeout=_SECONDS_WITHOUT_WORKERS)
            client.register_plugin(_Janitor(client.id, site.name))
            client.register_plugin(site)
        except Exception as error:
            raise InputError(f"The cluster at {address} cannot be used: {error}") from error
        yield Cluster(client, job, site.name)


class Cluster:
    def __init__(self, client: Client, job: Job, site: str) -> None:
        self._client, self._job, self._site = client, job, site

    def warm_up(self, count: int) -> None:
        """Each worker did, when it received the job."""

    def map(self, tasks: Iterable[tuple[str, Task]]) -> Iterator[tuple[str, Record | Fault]]:
        """Dask gives the tasks of a worker that dies to another."""
        waiting = iter(tasks)
        running: dict[Future[Record], str] = {}
        threads = self._threads()
        while threads:
            for key, task in islice(waiting, max(0, _TASKS_PER_THREAD * threads - len(running))):
                try:
                    running[self._submit(task)] = key
                except Exception as error:
                    yield key, Fault.of(error)
            if not running:
                break
            with suppress(TimeoutError, asyncio.TimeoutError):
                wait(list(running), _SECONDS_WITHOUT_WORKERS, return_when="FIRST_COMPLETED")
            finished = [future for future in running if future.done()]
            for future in finished:
                yield running.pop(future), _outcome(future)
            threads = self._threads() or (threads if finished else 0)
        for key in [*running.values(), *(key for key, _ in waiting)]:
            yield key, Fault("The cluster stopped taking work.")

    def _submit(self, task: Task) -> "Future[Record]":
        future: Future[Record] = self._client.submit(
            _record, self._site, _Parcel(self._job.unpack(task)), pure=False
        )
        return future

    def _threads(self) -> int:
        return sum(self._client.nthreads().values()) if self._client.status == "running" else 0


def _outcome(future: "Future[Record]") -> Record | Fault:
    try:
        return Record(*future.result())
    except Exception as error:
        return Fault.of(error)


class _Parcel:
    """Keeps Dask from searching a student's work for its own keys, as it would a dataclass."""

    def __init__(self, unpacked: Unpacked) -> None:
        self.unpacked = unpacked


def _record(site: str, parcel: _Parcel) -> Record:
    plugin = get_worker().plugins[site]
    assert isinstance(plugin, _Site)
    return plugin.record(parcel.unpacked)


class _Site(WorkerPlugin):
    """The job, as it is sent once to each worker, also to those that join later."""

    def __init__(self, job: Job) -> None:
        self.name = f"autograder-{uuid4().hex}"
        self._job = job
        self._digest = grader_digest(job)

    def setup(self, worker: Any) -> None:
        self._job = replace(self._job, hidden=[*self._job.hidden, Path(worker.local_directory)])
        # A launcher serves one thread at a time, so each task borrows one.
        self._idle: SimpleQueue[tuple[ExitStack, Callable[[Task], Record]]] = SimpleQueue()
        self._closed = False
        self._idle.put(self._open())

    def _open(self) -> tuple[ExitStack, Callable[[Task], Record]]:
        if grader_digest(self._job) != self._digest:
            raise InputError("a worker has another release of td-autograder or of NumPy.")
        stack = ExitStack()
        return stack, stack.enter_context(self._job.recorder())

    def record(self, unpacked: Unpacked) -> Record:
        try:
            stack, recorder = self._idle.get_nowait()
        except Empty:
            stack, recorder = self._open()
        with stack:
            record = recorder(unpacked)
            if not self._closed:
                self._idle.put((stack.pop_all(), recorder))
        return record

    def teardown(self, worker: Any) -> None:
        self._closed = True
        with suppress(Empty):
            while True:
                self._idle.get_nowait()[0].close()


class _Janitor(SchedulerPlugin):
    """Takes the job off the workers when its client leaves, even if that was killed."""

    def __init__(self, client: str, site: str) -> None:
        self.name = site
        self._client = client

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self._client:
            scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)
            scheduler.remove_plugin(self.name)
