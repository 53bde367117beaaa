"""The class report and the pages of written answers, in Chromium."""

import pytest

from tests.browser import PHONE, WIDE, chromium, opened, scrolls_sideways
from tests.grading.classroom import WITH_QUESTION, Classroom, work

HOSTILE = "<img src=x onerror=alert(1)>"
KINDS = ["2 * x"] * 4 + ["2 * x + 1"] * 3 + ["x * x"] * 2 + [f"int({HOSTILE!r})"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def graded(folder, names):
    room = Classroom(folder, WITH_QUESTION)
    for at, name in enumerate(names):
        room.hand_in({name: work(KINDS[at % 10], why=f"{HOSTILE} {'long' * 100}")})
    room.grade()
    return room.out


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    names = [HOSTILE, "Zoë", "w" * 200, *(f"s{at}" for at in range(3, 30))]
    return graded(tmp_path_factory.mktemp("thirty"), names)


def column(page, number):
    cells = page.locator(f"#students tbody tr:not([hidden]) td:nth-child({number})")
    return [text.strip() for text in cells.all_text_contents()]


def test_the_findings_are_counted(browser, out):
    with opened(browser, out / "index.html") as page:
        assert page.locator("h2").first.inner_text() == "Needs attention"
        assert "30\nWaiting for marks" in page.inner_text("#attention")
        misconception = page.inner_text("#misconceptions")
        assert all(text in misconception for text in ("30%", "adds-one", "Reteach", "double("))
        assert page.locator("#misconceptions .people a").count() == 9
        assert page.locator("#undiagnosed .count").all_inner_texts() == ["6", "3"]
        bins = [int(text or 0) for text in page.locator(".histogram b").all_text_contents()]
        assert (sum(bins), bins[5]) == (30, 12)
        rates = page.locator(".rates td:last-child").all_text_contents()
        assert rates == ["40%", "40%", "100%", "100%"]


def test_code_that_never_ran_is_a_crash_and_no_group(browser, tmp_path):
    room = Classroom(tmp_path)
    room.hand_in(ann=work("("), bo=work("("), cy=work("x * x"))
    room.grade()
    with opened(browser, room.out / "index.html") as page:
        assert "2\nCode that did not run" in page.inner_text("#attention")
        assert page.locator("#undiagnosed .count").all_inner_texts() == ["1"]


def test_the_table_sorts_searches_and_links(browser, out):
    with opened(browser, out / "index.html") as page:
        for descending in (False, True):
            page.get_by_role("button", name="Score", exact=True).click()
            scores = [float(text) for text in column(page, 2)]
            assert scores == sorted(scores, reverse=descending)
        page.get_by_role("searchbox").fill("ADDS-one")
        assert len(column(page, 1)) == 9
        page.get_by_role("searchbox").fill("zoe")
        assert column(page, 1) == ["Zoë"]
        page.get_by_role("searchbox").fill("onerror")
        assert column(page, 1) == [HOSTILE]
        link = page.locator("#students tbody a").evaluate("link => link.href")
    with browser.new_page() as page:
        page.goto(link)
        assert HOSTILE in page.inner_text("header")


@pytest.mark.parametrize("width", [WIDE, PHONE])
@pytest.mark.parametrize("name", ["index.html", "questions/why.html"])
def test_pages_fit_and_keep_students_text_as_text(browser, out, name, width):
    with opened(browser, out / name, width) as page:
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert not scrolls_sideways(page)
        assert HOSTILE in page.text_content("main")
        assert page.locator("img").count() == 0


def test_a_large_class_is_searched_whole_but_shown_in_part(browser, tmp_path):
    out = graded(tmp_path, [f"s{at:04}" for at in range(1010)])
    with opened(browser, out / "index.html") as page:
        assert len(column(page, 1)) == 1000
        page.get_by_role("searchbox").fill("s1009")
        assert column(page, 1) == ["s1009"]
        page.get_by_role("searchbox").fill("")
        page.get_by_role("button", name="Show all").click()
        assert len(column(page, 1)) == 1010
