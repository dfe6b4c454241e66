"""WebKit in a window of a phone's size, through WebKitGTK's WebDriver. Playwright drives only its own build of it."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import httpx
from browser_fixtures import PATIENCE_MS
from browser_support import IN_VIEW

PHONE = (390, 720)
_SLIM_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }"
"""A style for GTK. With its usual toolbar, the window cannot be made as narrow as a phone."""
_PAUSE_SECONDS = 0.1
_RIGHT_BUTTON = 2


class WebKit:
    """The few commands of the WebDriver protocol that the tests need. Each waits until its element is there."""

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

    def wait_for(self, selector):
        """Returns the JavaScript for the element."""
        element = f"document.querySelector({selector!r})"
        eventually(lambda: self.value(f"{element} !== null"), selector)
        return element

    def call(self, function, selector):
        """What a JavaScript function gives for an element."""
        return self.value(f"({function})({self.wait_for(selector)})")

    def wait_for_text(self, selector, text):
        eventually(lambda: text in self.call("element => element.textContent", selector), f"{text!r} in {selector}")

    def box_of(self, selector):
        return self.call("element => element.getBoundingClientRect().toJSON()", selector)

    def in_view(self, selector):
        return self.call(IN_VIEW, selector)

    def choose_file(self, selector, path):
        self.wait_for(selector)
        [element] = self.send("element", using="css selector", value=selector).values()
        self.send(f"element/{element}/value", text=str(path))

    def click(self, selector):
        """Press the mouse on an element's middle. The driver's own click cannot reach a shape in an SVG."""
        self._use_mouse(_move_to(*self._bring_into_view(selector)), *_press(0))

    def ctrl_click(self, selector):
        """Send a `contextmenu` and then a `click`, as Safari does. Call it last, since it leaves a button down.

        That is what this driver makes of the right button.
        """
        self._use_mouse(_move_to(*self._bring_into_view(selector)), *_press(_RIGHT_BUTTON))

    def drag(self, selector, across, down):
        x, y = self._bring_into_view(selector)
        press, release = _press(0)
        self._use_mouse(_move_to(x, y), press, _move_to(x + across, y + down), release)

    def _bring_into_view(self, selector):
        """Returns the element's middle."""
        if not self.in_view(selector):
            self.call("element => element.scrollIntoView({ block: 'center' })", selector)
            eventually(lambda: self.in_view(selector), f"clear view of {selector}")
        box = self.box_of(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _use_mouse(self, *steps):
        self.send("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


def _move_to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y)}


def _press(button):
    return {"type": "pointerDown", "button": button}, {"type": "pointerUp", "button": button}


def eventually(holds, what):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline, f"there is still no {what}"
        time.sleep(_PAUSE_SECONDS)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _shrink_to_a_phone(browser):
    """Returns whether the page now has that size. It may not until the toolbar has been laid out."""
    width, height = PHONE
    toolbar = max(browser.value("outerHeight - innerHeight"), 0)
    browser.send("window/rect", width=width, height=height + toolbar)
    return browser.value("[innerWidth, innerHeight]") == [width, height]


@contextmanager
def running_webkit(folder):
    """A new browser with nothing stored, on a screen of its own. Its settings are written into `folder`."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text(_SLIM_TOOLBAR)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with ExitStack() as stack:

        def started(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen_server = started("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", stdout=subprocess.PIPE)
        settings = {
            "DISPLAY": f":{int(screen_server.stdout.readline())}",
            "XDG_CONFIG_HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # With no graphics card, it only slows each frame.
        }
        started("WebKitWebDriver", f"--port={port}", env=os.environ | settings)
        eventually(lambda: _is_listening(port), "driver")
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_MS / 1000)
        browser = WebKit(stack.enter_context(client))
        stack.callback(browser.close)
        eventually(lambda: _shrink_to_a_phone(browser), "window of a phone's size")
        yield browser
