"""Fixtures for the tests that need the app running, or a browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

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


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """A plain static host, which sends no headers of ours."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Holds the built site, at `some/path`."""
    if not (SITE / "node_modules").is_dir():
        missing("the site's packages have not been fetched; run `python site/build.py FOLDER` once")
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, SITE / "build.py", folder / "some" / "path"], check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    with hosting(site_folder) as url:
        yield f"{url}/some/path/"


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
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        missing("there is no chromium on PATH")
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
    url = request.getfixturevalue("site_url" if host == "site" else "app_url")

    def open_app(place="", width=1280, height=800, is_first_visit=False, **options):
        page = visit(url + place, width, height, **options)
        page.locator("body[data-started]").wait_for()
        if not is_first_visit:
            page.evaluate(_SETTLE_IN)
            page.locator("body:not([data-storing])").wait_for()
        return page

    return open_app
