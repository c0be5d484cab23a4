"""A real browser, and the page that a test shows in it."""

import os
import shutil
from types import SimpleNamespace

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from typer.testing import CliRunner

from spacy_acromine.cli.app import app

HOSTILE = "</script><!--\"'><img src=x onerror=alert(1)>{{ 7*7 }} &amp; ${x}"
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1100,800"""


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in [*FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
            yield started


class Page:
    def __init__(self, chromium, path):
        self.chromium = chromium
        self.path = path

    def open(self, anchor="", *, width=1100):
        self.width, phone = width, width < 500
        height = 800 if phone else 700
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone}
        self.chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.chromium.get("about:blank")
        self.chromium.get(self.path.as_uri() + anchor)
        self.wait()

    def reload(self):
        self.chromium.refresh()
        self.wait()

    def wait(self):
        loaded = WebDriverWait(self.chromium, 60, poll_frequency=0.05)
        loaded.until(lambda _: not self.find("[aria-busy=true]"))
        self.settle()

    def run(self, script, *arguments):
        return self.chromium.execute_script(script, *arguments)

    def settle(self):
        """Let a few frames pass, in which the page scrolls and is laid out."""
        self.chromium.execute_async_script(
            "const wait = (n) => n ? requestAnimationFrame(() => wait(n - 1)) : arguments[0]();"
            "wait(5)"
        )

    def box(self, element):
        """Give an element's `left`, `top`, `right` and `bottom` on the screen."""
        return SimpleNamespace(**self.run("return arguments[0].getBoundingClientRect()", element))

    def is_on_screen(self, element):
        box, (width, height) = self.box(element), self.run("return [innerWidth, innerHeight]")
        return 0 <= box.left < box.right <= width and 0 <= box.top < box.bottom <= height

    def scrolls_sideways(self):
        return self.run("return document.documentElement.scrollWidth") > self.width

    def tap(self, element):
        box = self.box(element)
        point = {"x": (box.left + box.right) / 2, "y": (box.top + box.bottom) / 2}
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points}
            self.chromium.execute_cdp_cmd("Input.dispatchTouchEvent", event)
        self.settle()

    def find(self, selector):
        return self.chromium.find_elements("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def press(self, *keys):
        webdriver.ActionChains(self.chromium).send_keys(*keys).perform()

    def search(self, text):
        self.find("#search")[0].clear()
        self.find("#search")[0].send_keys(text)
        self.settle()


@pytest.fixture
def page(chromium, tmp_path):
    page = Page(chromium, tmp_path / "page.html")
    yield page
    # Script errors and attempts to load anything both land in the log.
    assert chromium.get_log("browser") == []
    assert page.find("img, [src]") == []


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
