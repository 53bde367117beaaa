import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder import tables
from autograder.errors import InputError
from autograder.tables import append_rows, parse_number, read_table, write_table
from tests.gradebooks.builders import load


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path, lambda labels, _: {"id", "name"} <= set(labels), "with id and name")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.csv"


@pytest.mark.parametrize(
    "content",
    [
        'id,name\n007,"Núñez, Zoë"\n',
        'ID ,Name \r007,"Núñez, Zoë"',
        'id, name\n007, "Núñez, Zoë"\n',
        "sep=;\r\nid;name\r\n;\r\n007;Núñez, Zoë\r\n",
        'Class list, "autumn"\n\nname\tid\t\nNúñez, Zoë\t007\n   \n',
        "id;name\n007;Núñez, Zoë\n".encode("cp1252"),
        "id;name\n007;Núñez, Zoë\n".encode("utf-16"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(path, content):
    table = read(path, content)
    found = [(row.text(table.column("id")), row.text(table.column("name"))) for row in table.rows]
    assert found == [("007", "Núñez, Zoë")]


@pytest.mark.parametrize(
    "content",
    [
        "id,name\n007,Zoë\n".encode(),
        "id;name\r\n007;Zoë\r\n".encode("utf-8-sig"),
        "id,name\r\n007,Zoë\r\n".encode("cp1252"),
        codecs.BOM_UTF16_LE + '"id"\t"name"\n"007"\t"Zoë"\n'.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + "id\tname\r\n007\tZoë\r\n".encode("utf-16-be"),
    ],
)
def test_a_table_is_written_back_byte_for_byte(path, content):
    table = read(path, content)
    write_table(path, [table.header, table.rows[0].cells], table.style)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b\n1,2\n", "no header row with id and name"),
        (b"PK\x03\x04...", "as CSV"),
        ("id,name\n\n1,Quill, Mira\n", "line 3 has more cells"),
        ('id,name\n1,"Mira\n2,Ben\n', "line 2: a quotation mark"),
    ],
)
def test_an_unreadable_table_gets_the_reason(path, content, message):
    with pytest.raises(InputError, match=message):
        read(path, content)


def test_a_missing_file_is_named(path):
    with pytest.raises(InputError, match=r"Cannot read .*table\.csv"):
        read(path)


@pytest.mark.parametrize(("limit", "message"), [("MAX_BYTES", "larger"), ("MAX_ROWS", "more than")])
def test_limits(path, monkeypatch, limit, message):
    monkeypatch.setattr(tables, limit, 10)
    with pytest.raises(InputError, match=message):
        read(path, "id,name\n" + "1,a\n" * 10)


@pytest.mark.parametrize("formula", ["=cmd()", "+1+1", "-2+3", "@SUM(A1)", " =1", "\t=1"])
def test_a_formula_stays_text_and_is_read_back_without_its_guard(path, formula):
    write_table(path, [["id", "name"], [1, formula]])
    assert load(path)[1] == ["1", f"'{formula}"]
    assert read(path).rows[0].text(1) == formula


def test_numbers_and_lone_dashes_are_not_guarded(path):
    write_table(path, [[-2.5, "-3,5", "-", None]])
    assert load(path) == [["-2.5", "-3,5", "-", ""]]


@settings(deadline=None, database=None)
@given(st.text('a=;,"\r\n\té '), st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n", "\r"]))
def test_no_text_escapes_its_cell(tmp_path_factory, text, separator, newline):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    style = tables.Style(separator=separator, newline=newline)
    write_table(path, [["id", "name"], [1, f"<{text}>"]], style)
    assert [row.cells for row in read(path).rows] == [["1", f"<{text}>"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_appending_keeps_every_byte_and_the_style(path, encoding):
    table = read(path, "Title\nid;name\n1;  a".encode(encoding))
    append_rows(table, [[2, "é"]])
    assert path.read_bytes() == "Title\nid;name\n1;  a\n2;é\n".encode(encoding)


def test_appending_gives_way_to_a_save_made_since_the_read(path):
    table = read(path, "id,name\n")
    path.write_text("id,name\n1,typed\n")
    with pytest.raises(OSError, match="saved again"):
        append_rows(table, [[2, "b"]])
    assert path.read_text() == "id,name\n1,typed\n"
    assert list(path.parent.iterdir()) == [path]


def test_appending_keeps_a_link_and_its_targets_permissions(path):
    shared = path.with_name("shared.csv")
    shared.touch(0o600)
    path.symlink_to(shared)
    append_rows(read(path, "id,name\n"), [[1, "a"]])
    assert (shared.read_text(), shared.stat().st_mode & 0o777) == ("id,name\n1,a\n", 0o600)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("7.5", 7.5),
        (" 7,5 ", 7.5),
        ("７.５", 7.5),
        ("7.5E+00", 7.5),
        ("0,125", 0.125),
        ("1,200.50", 1200.5),
        ("1.200,50", 1200.5),
        ("1\u00a0200,5", 1200.5),
    ],
)
def test_numbers(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1,200", "1.2.3", "4/5", "1_0"])
def test_what_is_not_clearly_a_number_is_refused(text):
    with pytest.raises(ValueError, match=r"not a number|ambiguous"):
        parse_number(text)
