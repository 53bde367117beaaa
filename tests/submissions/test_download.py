import multiprocessing
import pickle
from datetime import datetime, timezone
from functools import partial

import pytest

from autograder.errors import InputError
from autograder.submissions import Layout, read_download, unpack
from tests.submissions import builders as build
from tests.submissions.builders import Student, inside, write_folder, write_zip, zip_bytes
from tests.submissions.examples import EXERCISES, MODULES, ONE_FILE, answer

TIME = datetime(2026, 10, 5, 13, 5)
CLASS = [
    Student(first, last, number, {**MODULES, "batch_td.py": answer("batch_td", number)}, TIME)
    for first, last, number in [
        ("Mira", "Quill", 40117),
        ("Ben", "O'Hara", 40118),
        ("Zoë", "Ñu", 40119),
    ]
]
NUMBERS = [str(student.number) for student in CLASS]
USERNAMES = [student.username for student in CLASS]
LAYOUTS = [
    (build.canvas, Layout.CANVAS, NUMBERS),
    (build.moodle, Layout.MOODLE, NUMBERS),
    (partial(build.moodle, separator="_/"), Layout.MOODLE, NUMBERS),
    (partial(build.moodle, separator="_"), Layout.MOODLE, NUMBERS),
    (partial(build.blackboard, title="Lab_1_2"), Layout.BLACKBOARD, USERNAMES),
    (build.brightspace, Layout.BRIGHTSPACE, NUMBERS),
    (partial(build.brightspace, flat=True), Layout.BRIGHTSPACE, NUMBERS),
    (build.gradescope, Layout.GRADESCOPE, [student.student_id for student in CLASS]),
    (build.nbgrader, Layout.NBGRADER, USERNAMES),
    (build.folders, Layout.FOLDERS, USERNAMES),
    (build.zips, Layout.FILES, USERNAMES),
    (build.git_clones, Layout.GIT, [f"td-methods-{name}" for name in USERNAMES]),
]


@pytest.fixture
def read(tmp_path):
    def read(tree, known_ids=(), name="download"):
        return read_download(write_folder(tmp_path / name, tree), "td", EXERCISES, known_ids)

    return read


def ids(download):
    return [submission.id for submission in download.submissions]


def files_of(submission):
    return {
        path: data.decode() for path, data in unpack(submission, EXERCISES, ()).work.files.items()
    }


@pytest.mark.parametrize(("builder", "layout", "expected"), LAYOUTS)
@pytest.mark.parametrize("form", ["folder", "zip", "enclosed", "zip in a folder"])
def test_each_student_gets_their_own_files(tmp_path, builder, layout, expected, form):
    tree = builder(CLASS)
    if form == "enclosed":
        tree = {
            **inside("rl_2026_10_td/new", tree),
            "__MACOSX/._rl_2026_10_td": "",
            "rl_2026_10_td/.DS_Store": "",
        }
    elif form == "zip in a folder":
        tree = {"got.zip": zip_bytes(tree), "grades.csv": ""}
    write = write_zip if form in ("zip", "enclosed") else write_folder
    download = read_download(write(tmp_path / "given", tree), "td", EXERCISES)
    assert (download.layout, ids(download)) == (layout, sorted(expected))
    by_id = {submission.id: submission for submission in download.submissions}
    assert [files_of(by_id[key]) for key in expected] == [student.files for student in CLASS]


@pytest.mark.parametrize(("builder", "layout", "expected"), LAYOUTS)
def test_a_class_of_one_with_a_stray_file(read, builder, layout, expected):
    download = read({**builder(CLASS[:1]), "rubric.pdf": ""})
    assert (download.layout, ids(download)) == (layout, expected[:1])
    assert "rubric.pdf belongs to no student and was not used." in download.notes


@pytest.mark.parametrize("builder", [build.blackboard, build.brightspace])
def test_the_latest_attempt_counts(read, builder):
    student = Student("Mira", "Quill", 7, {"batch_td.py": "new"}, TIME, earlier_files=MODULES)
    download = read(builder([student]))
    (submission,) = download.submissions
    assert (submission.name, submission.submitted_at) == ("Mira Quill", TIME)
    assert files_of(submission) == {"batch_td.py": "new"}
    assert submission.earlier_attempts > 0
    assert any("a later attempt replaced" in note for note in download.notes)


def test_one_known_canvas_user_with_many_zips_is_no_class(read):
    tree = {f"quillmira_40117_900{at}_hw.zip": zip_bytes(MODULES) for at in range(3)}
    assert ids(read(tree, ["40117"])) == ["40117"]


def test_canvas_marks_late_work(read):
    download = read(build.canvas([CLASS[0], Student("Ben", "Okafor", 50000, MODULES, late=True)]))
    assert [submission.marked_late for submission in download.submissions] == [False, True]


def test_blackboard_receipts_settle_usernames_and_mangled_files(read):
    own, other = (f"Lab_1_{name}_attempt_2026-10-05-14-03-22.txt" for name in ("m_quill", "aaa"))
    forged = "\tOriginal filename: batch_td.py\n\tFilename: a1b2.py"
    download = read(
        {
            own: build.blackboard_receipt("Mira Quill", "m_quill", {"batch_td.py": "a1b2.py"}),
            other: build.blackboard_receipt("A A", "aaa", {}, comments=forged),
            "a1b2.py": "mine",
        }
    )
    assert ids(download) == ["aaa", "m_quill"]
    assert [files_of(s) for s in download.submissions] == [{}, {"batch_td.py": "mine"}]


def test_brightspace_keeps_attempts_that_it_cannot_order(read):
    attempts = {
        f"7-9 - Mira Quill - {day} octobre 2026 1403/batch_td.py": answer("batch_td", day)
        for day in (5, 6)
    }
    (submission,) = read(attempts).submissions
    assert submission.submitted_at is None
    assert "differing answers" in unpack(submission, EXERCISES, ()).flags[0]


GRADESCOPE = """\
submission_1:
  :submitters:
  - :name: Mira Quill
    :sid: 0040117
    :email: mq@example.edu
  - :name: Ben Okafor
    :sid:
    :email: bo@example.edu
  :results:
    output: 'text

'
  :created_at: 2026-10-05 14:03:22.938335000 Z
  :history:
  - :submitters: []
    :created_at: 2026-10-09 14:03:22.938335000 Z
...
submission_2:
  :submitters:
  - :name: No Id
    :sid: null
    :email: ni@example.edu
"""


def test_gradescope_groups_missing_ids_and_missing_folders(read):
    tree = {"submission_metadata.yml": GRADESCOPE, "submission_1/a.py": "", "submission_3/a.py": ""}
    download = read(tree)
    assert ids(download) == ["0040117", "ni@example.edu", "submission_3"]
    group = download.submissions[0]
    assert [member.email for member in group.members] == ["mq@example.edu", "bo@example.edu"]
    assert group.submitted_at == datetime(2026, 10, 5, 14, 3, 22, 938335, timezone.utc)
    assert len(download.notes) == 2


def test_gradescope_students_who_share_an_id_both_count(read):
    metadata = GRADESCOPE.replace("null", "'0040117'")
    download = read({"submission_metadata.yml": metadata, "submission_1/": "", "submission_2/": ""})
    assert ids(download) == ["submission_1", "submission_2"]


def test_a_whole_nbgrader_course(read):
    tree = {
        **build.nbgrader(CLASS[:1]),
        **build.nbgrader(CLASS, "control"),
        **inside("source/td", MODULES),
    }
    download = read(tree)
    (submission,) = download.submissions
    assert submission.submitted_at == TIME.replace(tzinfo=timezone.utc)
    assert files_of(submission) == CLASS[0].files
    assert "bohara has not handed in td." in download.notes


def test_nbgrader_with_only_other_assignments(read):
    with pytest.raises(InputError, match="ps1, ps2"):
        read({**build.nbgrader(CLASS, "ps1"), **build.nbgrader(CLASS, "ps2")})


def test_git_logins_may_hold_hyphens(read):
    tree = {f"td-mary-{name}/.git/HEAD": "" for name in ("ann", "jo")}
    download = read(tree, known_ids=["mary-ann", "mary-jo", "ann"])
    assert [submission.keys for submission in download.submissions] == [("mary-ann",), ("mary-jo",)]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ({**inside("ann", MODULES), "bob/": "", "cy/report.pdf": ""}, ["ann", "bob", "cy"]),
        ({"ann/": "", "bob/": ""}, ["ann", "bob"]),
        ({"ann/td0_update.py": "", "bob/batch_td.py": ""}, ["ann", "bob"]),
        ({**inside("1", MODULES), **inside("00123", MODULES)}, ["00123", "1"]),
        ({**inside("ann/td", MODULES), **inside("bob", MODULES)}, ["ann", "bob"]),
        ({**inside("ann/hw", MODULES)}, ["ann"]),
        ({**inside("ann/rl stuff", MODULES)}, ["ann"]),
        ({**inside("ann/src", MODULES), "ann/tests/test_a.py": ""}, ["ann"]),
        ({**inside("submissions/ann", MODULES)}, ["ann"]),
        (
            {**inside("ann", MODULES), **inside("bob", MODULES), **MODULES, "run.py": ""},
            ["ann", "bob"],
        ),
        ({**inside("ann", MODULES), "bob.py": ONE_FILE, "cy.zip": ""}, ["ann", "bob", "cy"]),
        ({**inside("submissions/ann", MODULES), "grades/index.html": "", **MODULES}, ["ann"]),
        ({**inside("class/td", MODULES), **inside("bob", MODULES)}, ["bob", "class"]),
        ({f"hw_1_{n}_a.zip": "" for n in "123"}, ["hw_1_1_a", "hw_1_2_a", "hw_1_3_a"]),
        ({**inside("ann", MODULES), "bob.zip": "", "cy.rar": ""}, ["ann", "bob", "cy"]),
        (
            {"ann.py": ONE_FILE, "bob.ipynb": build.notebook(ONE_FILE), "cy.py": ""},
            ["ann", "bob", "cy"],
        ),
        ({"s-1.py": ONE_FILE, "s-2.py": ONE_FILE}, ["s-1", "s-2"]),
        (
            {f"{who}_{n}": code for who in ("ann", "bob") for n, code in MODULES.items()},
            ["ann", "bob"],
        ),
        (
            {"ann_2026_10_05.zip": "", "bob_2026_10_05.zip": ""},
            ["ann_2026_10_05", "bob_2026_10_05"],
        ),
        ({**inside("ann", MODULES), **inside("test", MODULES)}, ["ann", "test"]),
    ],
)
def test_plain_classes(read, tree, expected):
    download = read(tree, name="week5")
    assert download.layout in (Layout.FOLDERS, Layout.FILES)
    assert ids(download) == expected


@pytest.mark.parametrize(
    "tree",
    [
        MODULES,
        {**MODULES, "run_1_2_plot.png": "", "rl/helpers.py": "", **inside("old", MODULES)},
        {**MODULES, "curves.zip": "", "logs.zip": ""},
        {**inside("src", MODULES), "tests/test_a.py": "", "README.md": ""},
        inside("td", MODULES),
        {f"q{number}/{name}": code for number, (name, code) in enumerate(MODULES.items())},
        {"mine.py": ONE_FILE, "mine_old.py": ONE_FILE, "plotting.py": "", "curves/a.png": ""},
        {"td.ipynb": build.notebook(ONE_FILE), "td (1).ipynb": build.notebook(ONE_FILE)},
    ],
)
@pytest.mark.parametrize("zipped", [False, True])
def test_a_single_student(tmp_path, tree, zipped):
    path = write_zip(tmp_path / "mq.zip", tree) if zipped else write_folder(tmp_path / "mq", tree)
    download = read_download(path, "td", EXERCISES)
    assert (download.layout, ids(download)) == (Layout.SINGLE, ["mq"])
    assert tuple(unpack(download.submissions[0], EXERCISES, ()).work.entries) == EXERCISES


def test_a_single_file(tmp_path):
    write_folder(tmp_path, {"mq.py": ONE_FILE})
    (submission,) = read_download(tmp_path / "mq.py", "td", EXERCISES).submissions
    assert (submission.id, files_of(submission)) == ("mq", {"mq.py": ONE_FILE})


def test_ignored_paths_are_not_students(tmp_path):
    write_folder(tmp_path, {**build.folders(CLASS), "out/td/index.html": "", "book.csv": ""})
    ignore = [tmp_path / "out/td", tmp_path / "book.csv"]
    download = read_download(tmp_path, "td", EXERCISES, ignore=ignore)
    assert (ids(download), download.notes) == (sorted(USERNAMES), [])


@pytest.mark.parametrize(
    "name", ["absent", "empty", "junk", "broken.zip", "empty.zip", "a.tar.gz", "bad"]
)
def test_unreadable_or_empty_input(tmp_path, name):
    tree = {"empty/": "", "junk/a.pdf": "", "broken.zip": "PK", "empty.zip": zip_bytes({})}
    write_folder(tmp_path, {**tree, "a.tar.gz": "", "bad/submission_metadata.yml": "a: ["})
    with pytest.raises(InputError):
        read_download(tmp_path / name, "td", EXERCISES)


def test_fingerprints_follow_content_alone(tmp_path):
    def fingerprints(path):
        return [s.fingerprint() for s in read_download(path, "td", EXERCISES).submissions]

    tree = build.folders(CLASS)
    before = fingerprints(write_zip(tmp_path / "a.zip", tree))
    assert len(set(before)) == len(CLASS)
    assert fingerprints(write_folder(tmp_path / "a", dict(reversed(tree.items())))) == before
    tree["bohara/td0_update.py"] = tree["bohara/td0_update.py"].replace("right", "wrong")
    for path in write_zip(tmp_path / "a.zip", tree), write_folder(tmp_path / "a", tree):
        same = [old == new for old, new in zip(before, fingerprints(path), strict=True)]
        assert same == [False, True, True]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_read_one_zip_at_once(tmp_path, method):
    students = [Student("A", "B", n, {"batch_td.py": f"# {n}" * 50}) for n in range(1000, 1300)]
    path = write_zip(tmp_path / "a.zip", build.canvas(students))
    submissions = read_download(path, "td", EXERCISES).submissions
    assert len(pickle.dumps(submissions[0])) < 1000
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map(partial(unpack, exercises=EXERCISES, questions=()), submissions, 1)
    expected = [student.files["batch_td.py"].encode() for student in students]
    assert [result.work.files["batch_td.py"] for result in results] == expected
