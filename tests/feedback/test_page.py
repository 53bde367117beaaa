from dataclasses import replace

import pytest

from autograder.feedback.model import TOTAL, Feedback, WrittenAnswer, at_home, graded_code
from autograder.feedback.page import render_page
from autograder.runtime.grade import grade_work
from autograder.runtime.work import Work
from tests.browser import PHONE, WIDE, chromium, opened, scrolls_sideways

MARKUP = "</pre></title><script>alert(1)</script><img src=x onerror=alert(2)>&amp;\"'"
NO_MASK = "0.0 if terminated else "


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def show(feedback, width=WIDE):
        path = tmp_path / "page.html"
        path.write_text(render_page(feedback), encoding="utf-8")
        return opened(browser, path, width)

    return show


@pytest.fixture(scope="module")
def work(td):
    return Work.from_modules(
        {
            "td0_update": td.reference("td0_update").replace(NO_MASK, ""),
            "sarsa_step": (
                f"def sarsa_step(*arguments):\n    print({MARKUP!r}, 'x' * 500)\n"
                f"    raise ValueError({MARKUP!r})\n"
            ),
            "q_learning_step": td.reference("q_learning_step").replace(NO_MASK, ""),
            "batch_td": td.reference("batch_td"),
            "certainty_equivalence": td.stub("certainty_equivalence"),
        }
    )


@pytest.fixture(scope="module")
def feedback(td_suite, td_launcher, work):
    results = grade_work(td_suite, work, td_launcher)
    return Feedback(td_suite.title, 41.5, 100, results, "mquill", "Mo Quill", graded_code(work))


def test_the_top_gives_the_score_and_what_to_fix_first(show, feedback):
    with show(feedback) as page:
        assert page.inner_text(".score").strip() == "41.5 / 100"
        first = page.inner_text(".first")
        assert "td0_update" in first and "even when the episode has ended" in first
        assert "The same mistake is in q_learning_step" in first
        page.click(".first a")
        assert page.inner_text(":target h2") == "td0_update"


def test_without_a_diagnosis_the_first_failed_check_is_named(show, feedback):
    result = replace(feedback.exercises[0], mistakes=[], pattern=None)
    with show(replace(feedback, exercises=[result])) as page:
        assert "After a terminated step" in page.inner_text(".first")


def test_a_wrong_exercise_shows_its_diagnosis_call_and_pictures(show, feedback):
    result = feedback.exercises[0]
    with show(feedback) as page:
        section = page.locator("#item-td0_update")
        assert "Reread" in section.locator(".mistake").inner_text()
        assert "terminated=True" in section.inner_text()
        differing = [entry for entry in result.counterexample.entries if entry.differs]
        assert section.locator("tr:has-text('differs')").count() == len(differing) == 1
        assert section.locator(".checks tr").count() == len(result.checks)
        assert "does not bring out what is wrong" in section.locator("figcaption").inner_text()
        titles = " ".join(page.locator("svg > title").all_text_contents())
        assert all(name in titles for name in ("estimates", "RMS error", "Cliff", "A/B"))


def test_one_click_selects_the_call_unbroken_on_a_phone(show, feedback):
    with show(feedback, PHONE) as page:
        page.click("#item-q_learning_step .call")
        selected = page.evaluate("getSelection().toString()").splitlines()
    assert selected == [
        "import numpy as np",
        "from q_learning_step import q_learning_step",
        feedback.exercises[2].counterexample.call,
    ]


def test_the_failing_line_is_marked(show, feedback):
    with show(feedback) as page:
        assert page.get_attribute("mark", "data-n") == "3"
        assert page.inner_text("mark").strip().startswith("raise ValueError")


def test_markup_stays_text_everywhere(show, feedback):
    crashed = replace(feedback.exercises[1], file=MARKUP, notes=[f"`{MARKUP}`"])
    hostile = replace(
        feedback,
        title=MARKUP,
        student_id=MARKUP,
        student_name=f"{MARKUP}\udc80\u202e\x1b",
        exercises=[crashed],
        questions=[WrittenAnswer("why", MARKUP, MARKUP, 1, 2)],
        comments=dict.fromkeys([TOTAL, "why", "sarsa_step"], MARKUP),
        penalty_reason=MARKUP,
        notes=[MARKUP],
    )
    with show(hostile) as page:
        assert page.locator("script, img").count() == 0
        assert MARKUP in page.title()
        assert page.inner_text(".who") == f"{MARKUP}??? ({MARKUP})"
        assert f"ValueError: {MARKUP}" in page.inner_text("#item-sarsa_step > p")
        assert MARKUP in page.text_content("details:has-text('printed') pre")
        assert page.inner_text("blockquote") == MARKUP


def test_the_page_forbids_scripts_even_if_one_got_in(browser, feedback, tmp_path):
    path = tmp_path / "page.html"
    script = "<script>document.title = 'ran'</script></main>"
    path.write_text(render_page(feedback).replace("</main>", script), encoding="utf-8")
    page = browser.new_page()
    page.goto(path.as_uri())
    assert page.title() != "ran"


@pytest.mark.parametrize("width", [320, PHONE, WIDE])
def test_nothing_is_wider_than_the_screen(show, feedback, width):
    with show(replace(feedback, student_name="W" * 200), width) as page:
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert not scrolls_sideways(page)


def test_print_unfolds_what_the_screen_folds(show, feedback):
    visible = "document.querySelector('#item-batch_td .listing').checkVisibility()"
    with show(feedback) as page:
        assert not page.evaluate(visible)
        page.emulate_media(media="print")
        assert page.evaluate(visible)


def test_staff_decisions_and_pending_marks_are_explained(show, feedback):
    decided = replace(
        feedback,
        questions=[
            WrittenAnswer("bias", "Why?", "So.", None, 6),
            WrittenAnswer("b", "?", "", 0, 4),
        ],
        overrides={"td0_update": 20},
        penalty=10,
        penalty_reason="One day late.",
    )
    with show(decided) as page:
        text = page.inner_text("main")
        assert "so far" in page.inner_text(".score") and "6 points are not marked yet" in text
        assert "pending" in page.inner_text("#item-bias header")
        assert "0 /" not in page.inner_text("#item-bias header")
        assert "The staff set this score to 20" in text and "One day late." in text
        assert "−10" in page.inner_text(".overview")
        assert "sarsa_step" in page.inner_text(".first")


def test_at_home_the_page_says_what_is_hidden(td_suite, td_launcher, work):
    results = grade_work(td_suite.public(), work, td_launcher)
    hidden = sum(c.points for each in td_suite.exercises for c in each.checks if not c.public)
    page = render_page(at_home(td_suite.title, results, work))
    assert f"Hidden checks hold {round(hidden, 2):g} more points" in page
    assert "(hidden)" not in page


def test_no_solution_is_shown(feedback):
    assert "np.linalg.solve" not in render_page(feedback)


def test_a_huge_file_makes_a_small_page_that_still_shows_the_function(feedback):
    code = "x = 1\n" * 100_000 + "def td0_update(V):\n    return 'mine' # " + "y" * 100_000
    page = render_page(replace(feedback, code={"td0_update": code}))
    assert len(page) < 100_000 and "mine" in page and "lines 1 to 100000 not shown" in page
