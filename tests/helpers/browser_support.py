"""Ways to look at a board in a browser, and to use the app."""

import math
import time

MARKUP = "<img src=x onerror=alert(1)>"
_DOUBLE_TAP_MS = 400
_NEAR_PIXELS = 30
IN_VIEW = """(element) => {
    const { x, y, width, height, bottom, right } = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return y >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1 && width > 1 && element.contains(top);
}"""
_DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(files)) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
_PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def go_to(page, section):
    """Click a section's tab, and wait until it is in front. A key pressed sooner would go to the section before."""
    tab = f"nav [href='#{section}']"
    page.click(tab)
    page.locator(f"{tab}[aria-current]").wait_for()


def square(page, name):
    return page.locator(f'td[data-square="{name}"]:visible')


def squares_with(page, selector):
    return page.locator(f"td{selector}:visible").evaluate_all("cells => cells.map(cell => cell.dataset.square)")


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def in_view(locator):
    """On the screen, with nothing over its middle."""
    return locator.evaluate(IN_VIEW)


def cells(page):
    return "".join(page.locator("td:visible").evaluate_all("all => all.map(cell => cell.dataset.cell)"))


def drop(page, files):
    """`files` gives each name its text or bytes."""
    contents = {name: list(each.encode() if isinstance(each, str) else each) for name, each in files.items()}
    page.evaluate(_DROP, contents)


def drop_folder(page, folder):
    """Drag a real folder onto the page, as from a file manager."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 100, "y": 300, "data": data})


class Fingers:
    """Real touches, which the browser itself turns into scrolling, pointer events and clicks."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)
        self._last_tapped = (-math.inf, -math.inf)

    def _send(self, kind, points, **more):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **more})

    def _aim_at(self, locator):
        """An element's middle, once a tap there would not be taken for the second half of a double tap."""
        locator.tap(trial=True)
        point = middle_of(locator)
        if math.dist(point, self._last_tapped) < _NEAR_PIXELS:
            locator.page.wait_for_timeout(_DOUBLE_TAP_MS)
        self._last_tapped = point
        return point

    def tap(self, locator):
        self._aim_at(locator)
        locator.tap()

    def double_tap(self, locator, between=None):
        """The touches carry their own times, so that neither a busy machine nor the call of `between` parts them."""
        point = self._aim_at(locator)
        start = time.time()

        def tap(delay):
            self._send("touchStart", [point], timestamp=start + delay)
            self._send("touchEnd", [], timestamp=start + delay + 0.05)

        tap(0)
        if between:
            between()
        tap(0.1)
        locator.page.wait_for_timeout(_DOUBLE_TAP_MS)

    def press(self, *points):
        self._send("touchStart", points)

    def lift(self):
        self._send("touchEnd", [])

    def drag(self, start, end, steps=6):
        self.press(start)
        for step in range(1, steps + 1):
            self._send("touchMove", [[a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]])
        self.lift()


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def paste(page, text):
    page.evaluate(_PASTE, text)


def analysed(page):
    page.locator('#study-room[aria-busy="false"]').wait_for()


def settle(page):
    page.locator('#game[aria-busy="false"]:not([data-moving])').wait_for()


def deal(page, level="beginner", seed="1", ticked=(), unticked=()):
    settle(page)
    page.click("#new-game")
    for selector in (f"[value={level}]", *ticked):
        page.check(f"#dealing {selector}")
    for selector in unticked:
        page.uncheck(f"#dealing {selector}")
    page.select_option("#dealing [name=first_probe]", "zero")
    page.fill("#dealing [name=seed]", seed)
    page.keyboard.press("Enter")
    page.locator("#dealing").wait_for(state="hidden")
    settle(page)


def probe(page, name):
    square(page, name).click()
    page.locator(f'#game [data-square="{name}"]:not([data-cell="#"])').wait_for()
    settle(page)
