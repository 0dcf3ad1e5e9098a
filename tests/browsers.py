"""Real browsers: Chromium through Playwright, and Firefox through Mozilla's Marionette."""

import shutil
import socket
from contextlib import contextmanager

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
PATIENCE = 90  # seconds, for Python to start on a busy machine


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not on the PATH"
    )


@contextmanager
def chromium():
    path = program("chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-background-networking"])


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def touch(page, *moments):
    """Put fingers down, move them, and lift them. A moment is a point for each finger."""
    session = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, points in zip(kinds, [*moments, []], strict=True):
        fingers = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


@contextmanager
def firefox(folder):
    """Playwright drives only its own build of Firefox, and not the one that people have."""
    path = program("firefox-esr", "firefox")
    driver = pytest.importorskip("marionette_driver")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    session = driver.marionette.Marionette(
        bin=path, port=port, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
    )
    try:
        session.start_session({"strictFileInteractability": False})
        yield Firefox(session, driver.Wait(session, timeout=PATIENCE))
    finally:
        session.cleanup()


class Firefox:
    def __init__(self, session, wait):
        self.session, self.wait = session, wait

    def go(self, address):
        self.session.navigate("about:blank")
        self.session.navigate(address)

    def find(self, selector):
        return self.wait.until(lambda _: self.session.find_elements("css selector", selector))[0]

    def click(self, selector, pointer="mouse"):
        actions = self.session.actions.sequence("pointer", pointer, {"pointerType": pointer})
        actions.click(self.find(selector)).perform()

    def type(self, selector, text):
        self.find(selector).send_keys(text)

    def wait_for(self, selector, text):
        self.wait.until(
            lambda _: text in self.find(selector).text, message=f"no {text!r} in {selector}"
        )
