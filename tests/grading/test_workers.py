"""Parallel work: the same results however it is shared out, and nothing lost or left behind."""

import json
import os
import shutil
import signal
from contextlib import nullcontext
from functools import partial

import psutil
import pytest

from autograder.course import find_course
from autograder.grading import workers
from autograder.grading.model import Options
from autograder.grading.pipeline import grade_class
from autograder.grading.store import open_store
from autograder.grading.workers import Fault, Workers
from autograder.policy.marks import Marks, StudentMarks
from tests.corpus import answers
from tests.gradebooks import builders as gradebooks

from .classroom import ADDS_ONE, HANGS, RIGHT, all_gone, finish, hanging_student, wait_for, work


def stored_results(room):
    """By id, for those whose latest submission has them."""
    with open_store(room.out, "sums") as store:
        received = store.read("submissions")
        return {
            key: store.results(key)
            for key, basis in store.bases().items()
            if received[key]["fingerprint"] == basis.files
        }


def test_td_results_depend_on_neither_jobs_nor_hash_seed(room, td, td_suite):
    room.course = td.course.root
    for at, answer in enumerate(answers(td.settings.exercises)[::7]):
        room.hand_in({f"s{at}": {f"{answer.exercise}.py": answer.source}})
    results = []
    for jobs in ("1", "2"):
        room.out = room.folder / f"out{jobs}"
        room.grade("--jobs", jobs, assignment="td", env={"PYTHONHASHSEED": jobs})
        results.append(room.students())
    assert results[0] == results[1]
    assert len(set(room.scores().values())) > 2


def test_a_dying_worker_is_a_fault_and_never_a_zero(room):
    gradebook = gradebooks.moodle(room.folder)
    room.hand_in(bohara=ADDS_ONE, mquill=RIGHT, znunez=RIGHT)
    room.grade("--gradebook", gradebook)
    room.hand_in(bohara=HANGS, znunez=ADDS_ONE)
    run = room.start("--gradebook", gradebook, "--jobs", "1")
    wait_for(lambda: hanging_student(run))
    [worker] = psutil.Process(run.pid).children()
    worker.kill()
    assert "A worker process died" in finish(run, code=1)

    assert room.scores() == {"mquill": 10, "znunez": 4}
    assert json.loads(room.files()["results.json"])["ungraded"][0]["id"] == "bohara"
    assert [row["score"] for row in room.rows()] == ["", "10.0", "4.0"]
    assert "feedback/bohara.html" not in room.files()
    assert b"bohara" not in room.files()[f"upload/{gradebook.name}"]
    assert list(stored_results(room)) == ["mquill", "znunez"]

    shutil.rmtree(room.submissions / "bohara")
    assert "left it unfinished" in room.grade(code=1)
    room.hand_in(bohara=RIGHT)
    assert "bohara: 4 to 10" in room.grade()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_a_stopped_run(room, stop):
    room.hand_in(ada=HANGS, bo=RIGHT)
    run = room.start("--jobs", "2")
    wait_for(lambda: hanging_student(run))
    family = psutil.Process(run.pid).children(recursive=True)
    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
    finish(run, code=1 if stop == signal.SIGINT else -stop)
    assert wait_for(lambda: all_gone(family))


def test_a_hang_holds_up_only_its_own_worker():
    tasks = [("slow", "__import__('time').sleep(1000)"), *((str(n), str(n)) for n in range(9))]
    with Workers(partial(nullcontext, eval), 2) as pool:
        finished = pool.map(tasks)
        assert [next(finished)[1] for _ in range(9)] == list(range(9))


def test_a_broken_machine_is_not_tried_for_every_task():
    with Workers(partial(open, "/"), 1) as pool:
        outcomes = [outcome for _, outcome in pool.map((str(n), n) for n in range(50))]
    assert len(outcomes) == 50
    assert "IsADirectoryError" in outcomes[0].reason
    assert outcomes[-1] == Fault("Not tried, after 10 faults in a row.")


def options(room, **more):
    return Options(find_course(room.course).assignment("sums"), room.submissions, room.out, **more)


def test_workers_need_no_fork(room, monkeypatch):
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    room.hand_in({f"s{at:02}": [RIGHT, ADDS_ONE][at % 2] for at in range(80)})
    grade_class(options(room, jobs=2))
    assert list(room.scores().values()) == [10, 4] * 40
    assert "You add" in room.page("s79")


def test_only_identical_submissions_share_a_result(room):
    chatty = "import os; print(os.urandom(8).hex())"
    room.hand_in(dict.fromkeys("abc", work(top=chatty)) | {"d": work(top=chatty + " ")})
    grade_class(options(room, jobs=1))
    printed = {key: results[0].printed for key, results in stored_results(room).items()}
    assert printed["a"] == printed["b"] == printed["c"] != printed["d"]


def test_an_adapter_can_bring_its_own_marks(essay_room):
    essay_room.hand_in(ada=work(why="Sums."), bo=work(why="Products."))

    def marks(scheme, handed_in):
        assert [each.written["why"] for each in handed_in] == ["Sums.", "Products."]
        return Marks({"ada": StudentMarks({"why": scheme.questions["why"]})}, [])

    summary = grade_class(options(essay_room, marks=marks))
    assert [(s.grade.score, s.grade.pending) for s in summary.students] == [
        (20, ()),
        (10, ("why",)),
    ]
    assert "marks.csv" not in essay_room.files()
