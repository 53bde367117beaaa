import json

from click.testing import CliRunner

from autograder.cli import main
from autograder.errors import InputError

from .classroom import RIGHT, finish, start


def read(out):
    students = json.loads((out / "results.json").read_bytes())["students"]
    return {student["name"].split()[0]: student for student in students}


def test_the_demo_grades_its_class_and_can_be_run_twice(tmp_path, td_suite):
    out = tmp_path / "results/demo"
    output = finish(start("demo", cwd=tmp_path))
    assert output.rstrip().endswith((out / "index.html").as_uri())
    assert "Omega Example" in output
    students = read(out)
    messy_or_excused = ("Alpha", "Zeta", "Mu", "Xi", "Pi", "Phi")
    assert {students[name]["score"] for name in messy_or_excused} == {100}
    assert (students["Theta"]["score"], students["Psi"]["score"]) == (90, 0)
    assert students["Omicron"]["items"]["certainty_equivalence"] == 15
    assert students["Kappa"]["exercises"][0]["mistakes"][0]["id"] == "bootstraps-past-terminal"
    assert (out / "upload/gradebook.csv").read_text().count("Participant") == len(students)

    assert "0 run" in finish(start("demo", cwd=tmp_path))
    assert read(out) == students


def test_the_demo_needs_no_confinement(tmp_path, td_suite, monkeypatch):
    def refuse():
        raise InputError("the sandbox needs Linux")

    monkeypatch.setattr("autograder.sandbox.best_method", refuse)
    assert CliRunner().invoke(main, ["demo", "--out", str(tmp_path / "demo")]).exit_code == 0
    assert read(tmp_path / "demo")["Alpha"]["score"] == 100

    download = tmp_path / "demo/synthetic-class/submissions.zip"
    real = CliRunner().invoke(main, ["grade", "td", str(download), "--out", str(tmp_path / "real")])
    assert real.exit_code == 2
    assert not (tmp_path / "real").exists()


def test_the_demo_keeps_out_of_a_real_class(room):
    room.hand_in(ada=RIGHT, bo=RIGHT)
    room.grade()
    before = room.files()
    assert "a real class" in finish(start("demo", "--out", room.out), code=2)
    assert room.files() == before
