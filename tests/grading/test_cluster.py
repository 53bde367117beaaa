"""A real Dask scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client

from .classroom import ADDS_ONE, RIGHT, all_gone, finish, hanging_student, wait_for, work

PAUSE = "import time; held = open('hanging', 'w'); time.sleep(0.5)"
SLOW = {f"slow{at}": work(top=f"{PAUSE} # {at}") for at in range(8)}


@pytest.fixture
def cluster(tmp_path):
    processes = []

    def launch(program, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *map(str, options)]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(command, cwd=tmp_path))

    file = tmp_path / "scheduler.json"
    try:
        launch("scheduler", "--port", 0, "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            launch("worker", address, "--no-nanny", "--nthreads", 2, "--local-directory", tmp_path)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=300)
        yield SimpleNamespace(address=address, workers=processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_results_equal_a_local_runs_even_if_a_worker_is_killed(room, cluster):
    secret = room.course / "solutions/seed.txt"
    room.hand_in(SLOW)
    room.hand_in(ada=RIGHT, bo=ADDS_ONE, cy=work("os._exit(0)", top="import os"))
    room.hand_in(spy=work(f"[open({str(secret)!r}), 2 * x][1]"))
    room.grade()
    local = room.files()
    assert room.scores()["spy"] == 4

    room.out = room.folder / "remote"
    run = room.start("--scheduler", cluster.address)
    victim = wait_for(lambda: next(filter(hanging_student, cluster.workers), None))
    family = psutil.Process(victim.pid).children(recursive=True)
    victim.kill()
    finish(run)
    assert room.files() == local
    assert wait_for(lambda: all_gone(family))


def test_a_killed_run_leaves_nothing_on_the_workers(room, cluster):
    room.hand_in(SLOW)
    workers = [psutil.Process(worker.pid) for worker in cluster.workers]
    with room.start("--scheduler", cluster.address) as run:
        wait_for(lambda: any(map(hanging_student, workers)))
        run.kill()
    assert wait_for(lambda: all_gone(each for worker in workers for each in worker.children()))


def test_a_bad_address_is_refused(room):
    room.hand_in(ada=RIGHT, bo=RIGHT)
    assert "cannot be used" in room.grade("--scheduler", "nonsense://127.0.0.1", code=2)
