import io
import os
import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.submissions import limits, read_download, single_submission, unpack
from tests.submissions.builders import inside, notebook, write_folder, write_zip, zip_bytes
from tests.submissions.examples import EXERCISES, MODULES, ONE_FILE, STUBS, unpacked


def patched(tree, offset, value):
    """A zip with a field of its first directory entry overwritten."""
    data = zip_bytes(tree)
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def with_link():
    stream, member = io.BytesIO(), zipfile.ZipInfo("hw.py")
    member.external_attr = stat.S_IFLNK << 16
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(member, "elsewhere.py")
    return stream.getvalue()


def nested(depth):
    return zip_bytes({"a.zip": nested(depth - 1)} if depth else MODULES)


def many(count, name="{}.txt"):
    return dict.fromkeys(map(name.format, range(count)), "")


BAD_ZIPS = {
    "larger than the limit": lambda: zip_bytes({"hw.py": bytes(20 * limits.MB)}),
    "damaged in its zip": lambda: patched({"hw.py": bytes(20 * limits.MB)}, 24, b"\x10\0\0\0"),
    "encrypted": lambda: patched({"hw.py": ONE_FILE}, 8, b"\1"),
    "standard way": lambda: zip_bytes({"hw.py": ONE_FILE}, zipfile.ZIP_BZIP2),
    "not a zip": lambda: zip_bytes(MODULES)[:-30],
    "leads out": lambda: zip_bytes(
        dict.fromkeys(["../a.py", "/b.py", "c\\..\\..\\d.py"], ONE_FILE)
    ),
    "symbolic links": with_link,
    "zips may be nested": lambda: nested(limits.ZIP_DEPTH),
    "folders may be nested": lambda: zip_bytes({"a/" * 5000 + "hw.py": ONE_FILE}),
    "a path may have": lambda: zip_bytes({"é" * 200 + ".py": ONE_FILE}),
    "a folder may hold": lambda: zip_bytes(many(limits.FOLDER_ENTRIES + 1)),
    "3,000 files": lambda: zip_bytes({f"{n % 10}/{n}": "" for n in range(5000)}),
    "zips may list": lambda: b"PK\x01\x02" * (limits.ZIP_ENTRIES + 1),
    "of text and data": lambda: zip_bytes(dict.fromkeys(many(10), bytes(limits.MB))),
    "clear its outputs": lambda: zip_bytes({"a.ipynb": "[]," * limits.NOTEBOOK_VALUES}),
    "2,000 cells": lambda: zip_bytes({"a.ipynb": notebook(*[""] * (limits.NOTEBOOK_CELLS + 1))}),
    "only kind of archive": lambda: zip_bytes({"hw.tar.gz": ""}),
    "KB of code": lambda: zip_bytes({"a.ipynb": notebook("#" * (limits.CODE_FILE_BYTES + 1))}),
}


@pytest.mark.parametrize("reason", BAD_ZIPS)
def test_a_refusal_falls_on_one_student_and_spares_good_code(tmp_path, reason):
    bad = {"hw.zip": BAD_ZIPS[reason]()}
    tree = {**inside("a", bad), **inside("b", {**bad, **STUBS}), **inside("c", {**bad, **MODULES})}
    download = read_download(write_zip(tmp_path / "in.zip", tree), "td", EXERCISES)
    alone, with_stubs, with_answers = (unpack(s, EXERCISES, ()) for s in download.submissions)
    assert reason in alone.refusal
    assert reason in with_stubs.refusal
    assert with_answers.refusal is None
    assert with_answers.work.files["batch_td.py"] == MODULES["batch_td.py"].encode()
    assert reason in with_answers.notes[0]
    assert reason in with_answers.flags[0]


def test_links_and_pipes_on_disk_are_never_opened(tmp_path):
    write_folder(tmp_path, {**inside("secret", MODULES), "in/ann/": "", "in/cy/": ""})
    (tmp_path / "in/ann/batch_td.py").symlink_to(tmp_path / "secret/batch_td.py")
    (tmp_path / "in/bob").symlink_to(tmp_path / "secret")
    os.mkfifo(tmp_path / "in/cy/batch_td.py")
    submissions = read_download(tmp_path / "in", "td", EXERCISES).submissions
    results = [unpack(submission, EXERCISES, ()) for submission in submissions]
    assert [(result.work.files, bool(result.refusal)) for result in results] == [({}, True)] * 3
    assert len({submission.fingerprint() for submission in submissions}) == 3


def test_a_big_report_and_an_environment_cost_nothing(tmp_path):
    write_folder(tmp_path / "in", {"pyvenv.cfg": "", "lib/a.py": "", ".venv/a.py": ""})
    (tmp_path / "in/lib64").symlink_to("lib")
    result = unpacked(tmp_path, {**MODULES, "report.pdf": bytes(30 * limits.MB)})
    assert (set(result.work.files), result.refusal) == (set(MODULES), None)


def test_names_stay_printable_text(tmp_path):
    write_folder(tmp_path, {os.fsdecode(b"jos\xe9/\x1b[2J.pdf"): "", **inside("ann", MODULES)})
    submission = read_download(tmp_path, "td", EXERCISES).submissions[1]
    assert submission.id == "jos\\xe9"
    assert unpack(submission, EXERCISES, ()).notes[0].isprintable()


@pytest.mark.parametrize(
    "text",
    ["a" + ".b" * 120_000, "1" + "+1" * 9_000, "(" * 9_000, "-" * 99_000 + "1", "9" * 99_000, "\0"],
    ids=["attributes", "sums", "brackets", "signs", "digits", "nul"],
)
def test_hostile_source_costs_only_itself(tmp_path, text):
    tree = {"hw.py": f"{ONE_FILE}\n{text}\n", "hw.ipynb": notebook(text, ONE_FILE)}
    assert tuple(unpacked(tmp_path, tree).work.entries) == EXERCISES


PARTS = st.sampled_from(
    ["a", "a.py", "batch_td.py", "batch_td (1).py", "..", ".", "", "v.csv", "\\"]
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(PARTS, min_size=1, max_size=4).map("/".join).filter(bool), max_size=8))
def test_any_paths_give_files_that_can_be_written(tmp_path_factory, paths):
    folder = tmp_path_factory.mktemp("paths")
    files = unpacked(folder, dict.fromkeys(paths, "import a\n" + ONE_FILE), zipped=True).work.files
    scratch = write_folder(folder / "scratch", files)
    assert {str(p.relative_to(scratch)) for p in scratch.rglob("*") if p.is_file()} == set(files)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_never_gives_altered_code(tmp_path_factory, at, noise):
    data = zip_bytes(MODULES)
    at %= len(data)
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(data[:at] + noise + data[at + len(noise) :])
    files = unpack(single_submission(path), EXERCISES, ()).work.files
    assert {code.decode() for code in files.values()} <= set(MODULES.values())
