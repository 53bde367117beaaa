import pytest

from tests.submissions.builders import cell, notebook
from tests.submissions.examples import MODULES, unpacked

PROMPT = "\n\n> Why?\n>\n> Explain.\n\n"
BLANK = (
    f"# Answers\n\n## max_bias{PROMPT}YOUR ANSWER HERE\n\n## why-batch{PROMPT}YOUR ANSWER HERE\n"
)
FILLED = BLANK.replace("YOUR ANSWER HERE", "Noise.", 1)


@pytest.mark.parametrize(
    "heading",
    ["# max_bias", "###Max Bias", "**max_bias**", "max-bias:", "## 1. `max_bias` (5 points) ##"],
)
@pytest.mark.parametrize("name", ["answers.md", "hw/Answers (1).TXT", "mine.md"])
def test_headings_and_file_names_are_forgiven(tmp_path, heading, name):
    text = "\ufeff" + FILLED.replace("## max_bias", heading).replace("\n", "\r\n")
    assert unpacked(tmp_path, {name: text}).written == {"max_bias": "Noise."}


def test_the_students_text_is_kept_whole(tmp_path):
    text = "> a quote\n\n## My heading\n<script>é</script>\n\n    max(Q)"
    result = unpacked(tmp_path, {"answers.md": FILLED.replace("Noise.", text)})
    assert result.written == {"max_bias": text}


def test_an_untouched_file_loses_to_a_filled_one(tmp_path):
    result = unpacked(tmp_path, {"answers.md": BLANK, "answers-1.md": FILLED})
    assert (result.written, result.flags) == ({"max_bias": "Noise."}, [])


def test_differing_answers_are_flagged(tmp_path):
    result = unpacked(tmp_path, {"answers.md": FILLED, "a.md": FILLED.replace("Noise", "Luck")})
    assert result.written == {"max_bias": "Noise."}
    assert "Took answers.md, not a.md" in result.flags[0]


@pytest.mark.parametrize(
    "cells",
    [
        [cell(f"## max_bias{PROMPT}Noise.", "markdown"), cell("## Next\nProse", "markdown")],
        [cell("Noise.", "markdown", "max_bias"), cell("Prose", "markdown", "sheet")],
        [cell(f"## max_bias{PROMPT}YOUR ANSWER HERE", "markdown"), cell("Noise.", "markdown")],
        [cell(f"## max_bias{PROMPT}Noise.", "markdown", "max_bias")] * 2,
    ],
)
def test_answers_in_a_notebook(tmp_path, cells):
    result = unpacked(tmp_path, {**MODULES, "td.ipynb": notebook(*cells)})
    assert (result.written, result.notes) == ({"max_bias": "Noise."}, [])


@pytest.mark.parametrize("name", ["report.pdf", "answers.md"])
def test_staff_hear_of_answers_that_could_not_be_read(tmp_path, name):
    result = unpacked(tmp_path, {**MODULES, name: "1. Noise."})
    assert result.flags == [f"Written answers are missing, and may be in {name}."]
    assert name in result.notes[0]
    assert name in result.written["max_bias"], "or it would get the mark for blank answers"


def test_the_handouts_pages_hold_no_answers(tmp_path):
    result = unpacked(tmp_path, {**MODULES, "sheet.html": "", "feedback.html": ""})
    assert (result.written, result.flags) == ({}, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_answers_as_windows_saves_them(tmp_path, encoding):
    result = unpacked(tmp_path, {"answers.txt": "## max_bias\r\nCafé".encode(encoding)})
    assert (result.written, result.refusal) == ({"max_bias": "Café"}, None)


def test_a_readme_counts_only_where_nothing_else_answers(tmp_path):
    tree = {"README.md": "## max_bias\nWhy?\n## why-batch\nMine.", "z.md": "## max_bias\nNoise."}
    result = unpacked(tmp_path, tree)
    assert (result.written, result.flags) == ({"max_bias": "Noise.", "why-batch": "Mine."}, [])
