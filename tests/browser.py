"""Open pages in the system's Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

WIDE, PHONE = 1200, 360
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=_OFFLINE
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def opened(browser, path, width=WIDE):
    """The page in a file. It must cause no request, dialog or error while it is open."""
    page, url, troubles = (
        browser.new_page(viewport={"width": width, "height": 800}),
        path.as_uri(),
        [],
    )
    page.on("request", lambda request: request.url == url or troubles.append(request.url))
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("pageerror", lambda error: troubles.append(error.message))
    page.on("console", lambda line: line.type == "error" and troubles.append(line.text))
    try:
        page.goto(url)
        yield page
        assert troubles == []
    finally:
        page.close()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > window.innerWidth")
