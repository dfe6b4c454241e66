"""The app in Firefox. Playwright drives only its own build of that, so this goes through Mozilla's Marionette."""

import shutil
import socket

import pytest
from browser_fixtures import PATIENCE_MS, missing


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        missing("marionette_driver is not installed")
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        missing("there is no firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    options = {"workspace": str(folder), "gecko_log": str(folder / "log"), "startup_timeout": 300}
    browser = Marionette(bin=program, port=port, headless=True, **options)
    browser.start_session()
    browser.set_window_rect(width=1280, height=900)
    yield browser
    profile = browser.instance.profile
    browser.cleanup()
    profile.restore = False  # or it would be cleaned again as Python exits, and fail noisily


@pytest.mark.site
def test_a_game_is_played_kept_analysed_and_edited(request, host, firefox):
    from marionette_driver import Wait, errors

    def found(selector, holds=lambda element: True):
        """Marionette does not wait by itself, and the page may draw an element anew at any moment."""
        waiting = Wait(firefox, PATIENCE_MS / 1000, 0.3, ignored_exceptions=errors.MarionetteException)
        return waiting.until(lambda _: holds(firefox.find_element("css selector", selector)), message=selector)

    def click(selector):
        found(selector, lambda element: element.click() is None)

    def shown(section):
        script = "return [...document.querySelectorAll(`${arguments[0]} td`)].map((cell) => cell.dataset.cell)"
        return firefox.execute_script(script, [section])

    firefox.navigate(request.getfixturevalue("site_url" if host == "site" else "app_url"))
    found("#game td[data-best]")
    click("#game [data-square=E5]")
    found('#game [data-square=E5]:not([data-cell="#"])')
    found('#game[aria-busy="false"] #answer .cw-sentence')
    opened = shown("#game")
    firefox.refresh()
    found("#game td[data-best]")
    assert found("#game", lambda _: shown("#game") == opened)

    click("#study")
    found("#result .cw-step")
    assert found("#result", lambda _: shown("#result") == opened)
    for tool in ("edit", "rules"):
        click(f"#study-tools [value={tool}]")
    click("[name=brush][value=F]")
    click('#result td[data-cell="#"]')
    found('#study-room[aria-busy="false"] #result td[data-cell=F]')
    assert found("#board-text", lambda box: "F" in box.get_property("value"))
    click("#rule-text textarea")
    firefox.actions.sequence("key", "keys").send_keys("clew: 1").perform()
    assert found("#rule-trouble:not([hidden])", lambda notice: "clew" in notice.text)
    assert found("#rule-text .faulty-line", lambda line: line.rect["width"] > 0)
    assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
