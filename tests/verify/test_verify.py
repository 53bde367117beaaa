"""Each weakness that `verify` promises to find, planted in a small course."""

import re
import sys
from functools import partial

import pytest
from junitparser import Failure, JUnitXml

from autograder.course import Course
from autograder.runtime.local import LocalLauncher
from autograder.suite import load_suite
from autograder.verify.bench import Bench
from autograder.verify.mistakes import slip_trials
from tests.authoring.instructor import BASICS, CHECKS, REFERENCE, SHEET, CourseCopy

STUB = "assignments/basics/word_counts.py"
JUDGE = "assignments/basics/sharing.py"
EQUIVALENTS = "solutions/basics/equivalent_mutants.toml"


@pytest.fixture
def course(tmp_path):
    return CourseCopy(tmp_path)


def failures(course, *arguments):
    """By heading, what `verify` says of each failure."""
    done = course.run("verify", *arguments)
    found = dict(re.findall(r"^FAILED basics/?\w*, (.*)\n((?:    .*\n)+)", done.stdout, re.M))
    assert done.returncode == (1 if found else 0), done.stdout
    return found


def test_a_sound_course_passes_alike_with_any_number_of_jobs(course):
    for jobs in (1, 2):
        assert not failures(course, "--jobs", jobs, "--junit", f"out/{jobs}.xml")
    assert course.read("out/1.xml") == course.read("out/2.xml")
    (suite,) = JUnitXml.fromfile(str(course.root / "out/1.xml"))
    topics = {case.name.partition(":")[0] for case in suite}
    assert topics == {"files", "right answers", "idle answers", "mistakes", "mutants", "checks"}


def test_a_rejected_right_answer_is_reported_also_as_junit(course):
    course.write("solutions/basics/right/word_counts/a<b.py", "def word_counts(t):\n    return {}")
    ((heading, text),) = failures(course, "--junit", "out.xml").items()
    assert heading == "right answers: solutions/basics/right/word_counts/a<b.py"
    assert "It scores 0 of 10" in text
    (suite,) = JUnitXml.fromfile(str(course.root / "out.xml"))
    (failed,) = [case for case in suite if case.result]
    assert (failed.classname, failed.name, suite.failures) == ("basics.word_counts", heading, 1)
    assert isinstance(failed.result[0], Failure)
    assert not failures(course, "--exercise", "share_out")


def test_stale_and_missing_stubs_fail_until_they_are_written(course):
    fresh = course.read(STUB)
    course.edit(STUB, "lower", "upper")
    (course.root / "assignments/basics/share_out.py").unlink()
    assert "--write-stubs" in failures(course)["files: the committed stub"]
    assert not failures(course, "--write-stubs")
    assert course.read(STUB) == fresh


def test_what_students_read_must_be_true(course):
    course.edit(REFERENCE, "'be': 1", "'be': 2")
    course.write(SHEET, "Write `word_counts`. ![A plot](figures/a%20plot.svg)")
    course.write("solutions/basics/rubric.toml", 'why = " "')
    course.write("assignments/basics/experiments.py", "def zipf(word_count): ...")
    found = failures(course, "--write-stubs")
    assert "{'to': 2, 'be': 1}" in found["files: the docstring's examples"]
    assert "does not mention the exercise share_out" in found["files: the sheet"]
    assert "figures/a plot.svg, which does not exist" in found["files: the sheet"]
    assert "why" in found["files: the rubric"]
    assert "word_count is not an exercise" in found["files: the experiments"]


def test_faults_of_an_error_model_are_found(course):
    slips = """slips = [
    Slip("harmless", "", fold=str.casefold),
    Slip("hidden", "", fold=lambda text: text.lower().replace("\\n", "")),
    Slip("twin", "", separator=" "),"""
    course.edit(CHECKS, "slips = [", slips)
    found = failures(course)
    assert "It gets full marks" in found.pop("mistakes: harmless")
    assert "It passes every public check" in found.pop("mistakes: hidden")
    assert "It behaves like splits-on-spaces" in found.pop("mistakes: twin")
    assert "It behaves like twin" in found.pop("mistakes: splits-on-spaces")
    assert not found


def test_a_model_that_is_wrong_with_no_slip_is_found(course):
    course.edit(CHECKS, "fold=str.lower", "fold=str.title")
    assert "right answers: the error model with no slip" in failures(course)


def test_a_judge_that_gives_the_wrong_name_is_found(course):
    course.edit(JUDGE, '("drops-remainder",)', '("rounds",)')
    course.edit("solutions/basics/checks/share_out.py", "slips = [", 'slips = [Slip("rounds", ""),')
    assert "It is diagnosed as rounds" in failures(course)["mistakes: drops-remainder"]


def test_a_check_that_rejects_nothing_is_found(course):
    course.write(JUDGE, course.read(JUDGE) + "\ndef anything(*args):\n    return None\n")
    check = '''
from sharing import anything
@exercise.check()
def lenient():
    """Anything goes."""
    return Call("a b", judge=anything)
'''
    course.write(CHECKS, course.read(CHECKS) + check)
    assert list(failures(course)) == ["checks: lenient"]


def test_checks_that_pay_for_no_work_are_found(course):
    course.write(CHECKS, course.read(CHECKS).partition("@exercise.check(st.text")[0])
    assert "It scores 10 of 10" in failures(course)["idle answers: hard-codes the public cases"]
    course.write(
        CHECKS, course.read(CHECKS) + '@exercise.check()\ndef b():\n "B."\n return Call("to be TO")'
    )
    assert "from: b." in failures(course)["idle answers: returns the first public answer"]


def test_a_surviving_mutant_needs_a_reason_and_a_stale_entry_fails(course):
    course.edit(REFERENCE, "    return counts", "    print()\n    return counts")
    found = failures(course)
    assert "word_counts.py:11" in found["mutants: print() => pass"]
    pasted = "[word_counts]\n" + "".join(text.splitlines(True)[-1] for text in found.values())

    course.write(EQUIVALENTS, pasted)
    assert course.run("verify").returncode == 2
    course.write(EQUIVALENTS, pasted.replace('= ""', '= "Printing is free."'))
    assert not failures(course)

    course.write(EQUIVALENTS, course.read(EQUIVALENTS) + '"return counts => pass" = "No."\n')
    course.edit(REFERENCE, "    print()\n", "")
    found = failures(course)
    assert "no such mutant" in found["equivalent mutants: print() => pass"]
    assert "fails the check examples" in found["equivalent mutants: return counts => pass"]


def test_mutants_that_hang_are_caught(course):
    loop = "words = text.lower().split()\n    while words:\n        word = words.pop(0)"
    course.edit(REFERENCE, "for word in text.lower().split():", loop)
    course.edit(REFERENCE, "word = words.pop(0)", "word = words[0]\n        words = words[1:]")
    assert not failures(course, "--junit", "out.xml")
    assert "words = words[1:] =&gt; pass" in course.read("out.xml")


def test_a_mutant_that_spoils_the_child_does_not_hide_a_survivor(course):
    course.write("assignments/basics/start.py", "EMPTY = {}\n")
    course.edit(REFERENCE, "def word_counts", "from start import EMPTY\ndef word_counts")
    course.edit(REFERENCE, "counts = {}", "counts = EMPTY.copy()\n    print()")
    assert list(failures(course, "--write-stubs")) == ["mutants: print() => pass"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")
def test_a_reference_that_only_works_unconfined_is_found(course):
    course.write("solutions/notes.txt", "")
    reading = f"    open({str(course.root / 'solutions/notes.txt')!r}).close()\n    ### BEGIN"
    course.edit(REFERENCE, "    ### BEGIN", reading)
    assert list(failures(course, "--write-stubs")) == ["right answers: the reference, confined"]


def test_error_models_also_run_where_children_are_new_interpreters():
    assignment = Course(BASICS).assignment("basics")
    suite = load_suite(assignment)
    with LocalLauncher(fork=False) as launcher:
        for bench in map(partial(Bench, assignment, suite, launcher=launcher), suite.exercises):
            trials = list(slip_trials(bench))
            with bench.sharing(trial.shares for trial in trials):
                assert {trial.test(bench, *trial.args).problem for trial in trials} == {None}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["basic"], "assignments are: basics"),
        (["--exercise", "words"], "words is not one of the exercises: word_counts, share_out"),
        (["--course", "solutions"], "is not a course"),
        (["--jobs", "0"], "--jobs"),
        (["--junit", f"{SHEET}/out.xml"], "out.xml: "),
    ],
)
def test_bad_usage(course, arguments, message):
    done = course.run("verify", *arguments)
    assert done.returncode == 2
    assert message in done.stdout


def test_a_course_with_no_assignment_does_not_pass(course):
    (course.root / "assignments/basics/assignment.toml").unlink()
    assert course.run("verify").returncode == 2
