"""Follow docs/writing-exercises.md to the letter."""

import json
import re
import shlex
from pathlib import Path

from markdown_it import MarkdownIt

from tests.authoring.instructor import autograder

GUIDE = Path(__file__).parents[2] / "docs" / "writing-exercises.md"


def steps():
    """Each block of the tutorial, with the file that the text before it names last, if any."""
    tutorial = GUIDE.read_text(encoding="utf-8").partition("## The layout of a course")[0]
    named = None
    for token in MarkdownIt().parse(tutorial):
        if token.type == "inline":
            named = re.search(r"`([^`]+)`:$", token.content)
        elif token.type == "fence":
            yield (None if token.info == "sh" else named[1]), token.content


def test_the_guide_ends_with_a_clean_verify_and_a_graded_submission(tmp_path):
    folder, printed = tmp_path, {}
    for file, block in steps():
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(block, encoding="utf-8")
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            if program == "cd":
                folder /= arguments[0]
                continue
            assert program == "autograder"
            done = autograder(*arguments, cwd=folder, cache=tmp_path / "suites")
            assert done.returncode == 0, done.stdout
            printed[arguments[0]] = done.stdout

    assert printed["verify"].endswith(" 0 failed.\n")
    (ada,) = json.loads((folder / "results/results.json").read_bytes())["students"]
    assert ada["score"] < ada["max_score"]
    assert [m["id"] for m in ada["exercises"][0]["mistakes"]] == ["bootstraps-past-terminal"]
    (page,) = (folder / "results/feedback").glob("*.html")
    assert "Nothing follows a terminal step." in page.read_text(encoding="utf-8")

    checks = folder / "solutions/extra/checks/expected_sarsa_step.py"
    lines = checks.read_text(encoding="utf-8").splitlines(keepends=True)
    lines.remove([line for line in lines if "yield" in line][1])
    checks.write_text("".join(lines), encoding="utf-8")
    weakened = autograder("verify", "extra", cwd=folder, cache=tmp_path / "suites")
    assert "bootstraps-past-terminal\n    It passes every public check" in weakened.stdout


def test_the_exercise_takes_about_forty_lines():
    code = [block for file, block in steps() if file and file.startswith("solutions/")]
    assert len([line for line in "".join(code).splitlines() if line.strip()]) <= 45
