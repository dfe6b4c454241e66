"""The app in WebKit, the engine of Safari and of every browser on an iPhone, through WebKitGTK's WebDriver."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack

import httpx
import pytest
from browser_fixtures import PATIENCE_MS, missing
from drawn_screens import file_of, screen

_PAUSE_SECONDS = 0.2


class WebKit:
    """The few commands of the WebDriver protocol that these tests need."""

    def __init__(self, client):
        self._client = client
        self._session = ""
        opened = self.send("session", capabilities={})
        self._session = f"session/{opened['sessionId']}/"

    def send(self, command, **arguments):
        reply = self._client.post(f"{self._session}{command}", json=arguments)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def close(self):
        self._client.delete(self._session.rstrip("/"))

    def value(self, expression):
        return self.send("execute/sync", script=f"return {expression}", args=[])

    def found(self, selector):
        """The path of the element, once there is one."""
        eventually(lambda: self.value(f"document.querySelector({selector!r}) !== null"), selector)
        [element] = self.send("element", using="css selector", value=selector).values()
        return f"element/{element}"

    def click(self, selector):
        """Press the mouse on an element's middle. The driver's own click cannot reach a shape in an SVG."""
        self.found(selector)
        element = f"document.querySelector({selector!r})"
        self.value(f"{element}.scrollIntoView({{ block: 'center' }})")
        box = self.value(f"{element}.getBoundingClientRect().toJSON()")
        move = {"type": "pointerMove", "x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.send("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


def eventually(holds, what):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline, f"there is still no {what}"
        time.sleep(_PAUSE_SECONDS)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("there is no WebKitWebDriver or no Xvfb on PATH")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with ExitStack() as stack:

        def started(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen_server = started("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", stdout=subprocess.PIPE)
        display = f":{int(screen_server.stdout.readline())}"
        started("WebKitWebDriver", f"--port={port}", env=os.environ | {"DISPLAY": display})
        eventually(lambda: is_listening(port), "driver")
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_MS / 1000)
        browser = WebKit(stack.enter_context(client))
        stack.callback(browser.close)
        yield browser


@pytest.mark.site
def test_a_game_is_played_and_a_screenshot_is_explained_and_corrected(request, host, webkit, tmp_path):
    webkit.send("url", url=request.getfixturevalue("site_url" if host == "site" else "app_url"))
    webkit.found("#game td[data-best]")
    webkit.click("#game [data-square=E5]")
    webkit.found('#game[aria-busy="false"] [data-square=E5]:not([data-cell="#"])')

    picture = tmp_path / "a.png"
    picture.write_bytes(file_of(screen()[0]))
    webkit.send(f"{webkit.found('#screenshot-picker')}/value", text=str(picture))
    webkit.found("#result:has(.photo) td[data-best][data-seen]")
    webkit.click("#screenshot summary")
    webkit.click("#screenshot [data-at='3,0']")
    webkit.click("#screenshot-symbols [value='?']")
    webkit.found("#result [data-square=D1][data-cell='?']")
    assert webkit.value("document.documentElement.scrollWidth <= innerWidth")
