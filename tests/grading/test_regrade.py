"""Running the same command again."""

import random
import shutil
import time

from .classroom import ADDS_ONE, RIGHT, WITH_QUESTION, Classroom, finish, has_open, wait_for, work


def test_only_what_changed_is_run_and_rewritten(room):
    room.hand_in(ada=RIGHT, bo=ADDS_ONE, cy=RIGHT)
    room.grade()
    untouched = (room.out / "feedback/ada.html").stat()
    (room.out / "feedback/cy.html").unlink()
    room.hand_in(bo=RIGHT, di=RIGHT)
    output = room.grade()
    assert "2 run, 2 unchanged" in output
    assert "Scores that moved (1):\n  bo: 4 to 10: the submission changed (double 0 to 6)" in output
    assert (room.out / "feedback/ada.html").stat().st_mtime_ns == untouched.st_mtime_ns
    assert "adds-one" not in room.page("bo") + room.page("cy")
    assert "moved" not in room.grade()


def test_changed_checks_reach_everyone_even_without_their_download(room):
    room.hand_in(ada=RIGHT, bo=work(double="2 * abs(x)"), cy=RIGHT)
    room.grade()
    shutil.rmtree(room.submissions / "bo")
    checks = room.course / "solutions/sums/checks/double.py"
    checks.write_text(checks.read_text().replace("range(100, 106)", "range(-106, -100)"))
    output = room.grade()
    assert "3 run, 0 unchanged" in output
    assert f"bo: 10 to {room.scores()['bo']:g}: the checks changed" in output


def test_forgetting_a_student_removes_their_page_and_nothing_else(room):
    room.hand_in(ada=RIGHT, bo=RIGHT, cy=RIGHT)
    room.grade()
    (room.out / "feedback/notes.html").write_text("mine")
    shutil.rmtree(room.submissions / "bo")
    room.grade("--forget-earlier")
    assert list(room.scores()) == ["ada", "cy"]
    assert {path.stem for path in (room.out / "feedback").iterdir()} == {"ada", "cy", "notes"}


def test_overrides_are_explained_and_shown_to_the_student(room):
    room.hand_in(ada=ADDS_ONE, bo=ADDS_ONE)
    room.grade()
    room.mark("ada", "double", "5", "Nearly")
    room.mark("bo", "total", "1")
    output = room.grade()
    assert "ada: 4 to 9: a manual mark changed (double 0 to 5)" in output
    assert "bo: 4 to 1: a manual total changed" in output
    assert "Nearly" in room.page("ada")


def test_two_runs_at_once_take_turns(room):
    room.hand_in({f"s{at}": work(top=f"# {at}") for at in range(10)})
    outputs = [finish(run) for run in [room.start(), room.start()]]
    assert sorted("10 run" in output for output in outputs) == [False, True]
    assert list(room.scores().values()) == [10] * 10


def test_twenty_kills_end_as_one_clean_run_does(essay_room, tmp_path):
    room, rng = essay_room, random.Random(0)

    def resubmit(version):
        for at in range(6):
            double = rng.choice(["2 * x", "2 * x + 1", "x / 0"])
            room.hand_in({f"s{at}": work(double, top=f"# {version}", why=f"Answer {at}")})

    resubmit("first")
    room.grade()
    room.mark("s1", "why", "7", "Good")
    resubmit("second")
    run = room.start()
    wait_for(lambda: has_open(run.pid, "store.sqlite") or run.poll() is not None)
    began = time.monotonic()
    finish(run)
    duration, marks = time.monotonic() - began, (room.out / "marks.csv").read_bytes()

    for version in range(20):
        if version % 2 == 0:
            resubmit(version)
        with room.start() as run:
            wait_for(lambda run=run: has_open(run.pid, "store.sqlite") or run.poll() is not None)
            time.sleep(rng.uniform(0, duration))
            run.kill()
        assert len(room.students()) == len(room.rows()) == 6
        assert all(room.page(key).endswith("</html>\n") for key in room.students())
    room.grade()
    room.grade()
    assert (room.out / "marks.csv").read_bytes() == marks

    clean = Classroom(tmp_path / "clean", WITH_QUESTION)
    clean.out.mkdir()
    (clean.out / "marks.csv").write_bytes(marks)
    clean.grade(submissions=room.submissions)
    assert room.files() == clean.files()
    assert room.students()["s1"]["items"]["why"] == 7
