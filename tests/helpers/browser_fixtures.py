"""Fixtures for the tests that need the app running, or a browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from site_hosts import hosting, hosting_with_a_started_engine

SITE = Path(__file__).parents[2] / "site"

QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_SETTLE_IN = """() => {
    for (const button of document.querySelectorAll("#welcome [name=close], #study-tools button")) button.click();
}"""
PATIENCE_MS = int(os.environ.get("COGSWEEPER_PATIENCE_MS", 240_000))


def missing(what):
    """A skip would hide a broken page from CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(what)
    pytest.skip(what)


def pytest_configure(config):
    config.addinivalue_line("markers", "site: with the `app` fixture, runs on the static site as well as the server")


def pytest_generate_tests(metafunc):
    if "host" in metafunc.fixturenames:
        metafunc.parametrize(
            "host", ["server", "site"] if metafunc.definition.get_closest_marker("site") else ["server"]
        )


@contextmanager
def serving(folder, port=0):
    command = [sys.executable, "-m", "cogsweeper", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            complaints = server.communicate(timeout=60)[1]
    assert complaints == ""


def chromium_program():
    """The shell is preferred, since the whole browser spends as long on each window's toolbar as on our page."""
    for name in ("chromium-headless-shell", "chromium", "chromium-browser"):
        if program := shutil.which(name):
            return program
    return missing("there is no chromium on PATH")


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder of a fresh build, or else of the one that COGSWEEPER_SITE names."""
    if given := os.environ.get("COGSWEEPER_SITE"):
        return Path(given).resolve()
    if not (SITE / "node_modules").is_dir():
        missing("the site's packages have not been fetched; run `python site/build.py FOLDER` once")
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, SITE / "build.py", folder], check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def site_url(built_site):
    """The site on a plain host, under a path. Each visit starts its own engine, which takes some seconds."""
    with hosting(built_site.parent) as url:
        yield f"{url}/{built_site.name}/"


@pytest.fixture(scope="session")
def started_site_url(built_site, tmp_path_factory):
    """The site with its engine already running."""
    profile = tmp_path_factory.mktemp("engine-profile")
    browser = [chromium_program(), "--headless", "--no-sandbox", f"--user-data-dir={profile}", *QUIET_FLAGS]
    with hosting_with_a_started_engine(built_site, browser, PATIENCE_MS / 1000) as url:
        yield url


@pytest.fixture(scope="session")
def app_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="session")
def app_url(app_folder):
    with serving(app_folder) as url:
        yield url


@pytest.fixture(scope="module")
def chromium():
    try:
        from playwright import sync_api as playwright
    except ImportError:
        missing("Playwright is not installed")
    program = chromium_program()
    playwright.expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=QUIET_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a page. Any script error, alert or request to another place fails the test."""
    contexts, faults = [], []

    def open_page(url, width=1366, height=860, **options):
        contexts.append(chromium.new_context(viewport={"width": width, "height": height}, **options))
        page, own = contexts[-1].new_page(), (url.partition("#")[0], "data:", "blob:")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def app(request, host, visit):
    """Opens the app, as in `app("#analyse", width=390)`, on the server or the site, and waits until it has started.

    Unless it `is_first_visit`, the welcome is closed and the tools of Analyse are brought out.
    """
    url = request.getfixturevalue("started_site_url" if host == "site" else "app_url")

    def open_app(place="", width=1280, height=800, is_first_visit=False, **options):
        page = visit(url + place, width, height, **options)
        page.locator("body[data-started]").wait_for()
        if not is_first_visit:
            page.evaluate(_SETTLE_IN)
            page.locator("body:not([data-storing])").wait_for()
        return page

    return open_app
