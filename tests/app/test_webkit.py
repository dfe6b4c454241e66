"""What depends on the browser, in WebKit: the engine of Safari, and of every browser on an iPhone.

It is one visit at a phone's size, to save time. WebKitGTK has no touch screen, so the presses are the mouse's, and the
events of a finger are made by a script.
"""

import shutil
from urllib.parse import urlencode

import pytest
from browser_fixtures import missing
from drawn_screens import file_of, screen
from webkit_driver import running_webkit

SETTLED_GAME = '#game[aria-busy="false"]:not([data-moving])'
ANALYSED = '#study-room[aria-busy="false"]'
FINGERS_DOWN = """(square) => {
    for (let finger = 0; finger < COUNT; finger += 1) {
        const about = { pointerType: "touch", pointerId: finger + 2, isPrimary: finger === 0, bubbles: true };
        square.dispatchEvent(new PointerEvent("pointerdown", about));
    }
    return new Promise((resume) => setTimeout(resume, 500));
}"""
NOTE_THE_CLIPBOARD = """(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.write = async (items) => {
        await write(items);
        if (items[0].types.includes("text/plain")) window.copied = await (await items[0].getType("text/plain")).text();
    };
})()"""
LINK = {
    "board": "rules: a.yaml, b.yaml\n####\n#2##\n####\n####\n",
    "rules": "use: [torus]\n",
    "name": "a.yaml",
    "rules2": "use: [cross]\n",
    "name2": "b.yaml",
}


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("there is no WebKitWebDriver or no Xvfb on PATH")
    with running_webkit(tmp_path) as browser:
        yield browser


def fits_the_window(webkit):
    return webkit.value("document.documentElement.scrollWidth <= innerWidth")


def a_pinch_does_nothing_and_a_long_press_flags(webkit):
    assert webkit.in_view("#welcome [data-picks-screenshot]") and fits_the_window(webkit)
    webkit.wait_for(f"{SETTLED_GAME} td[data-best]")
    webkit.call(FINGERS_DOWN.replace("COUNT", "2"), "#game [data-square=C3]")
    webkit.call(FINGERS_DOWN.replace("COUNT", "1"), "#game [data-square=I9]")
    webkit.wait_for(f"{SETTLED_GAME} [data-square=I9][data-cell=F]")
    assert webkit.value("document.querySelectorAll('#game td[data-cell=F]').length") == 1


def a_screenshot_gives_its_move_in_one_screen(webkit, picture):
    webkit.choose_file("#screenshot-picker", picture)
    assert webkit.in_view(f"{ANALYSED} #result:has(.photo) td[data-best][data-seen]")
    assert webkit.in_view("#result .cw-step > p") and webkit.value("scrollY") == 0 and fits_the_window(webkit)


def the_reading_is_corrected(webkit):
    webkit.click("#screenshot summary")
    webkit.click("#screenshot [data-at='3,0']")
    webkit.click("#screenshot-symbols [value='?']:enabled")
    webkit.wait_for(f"{ANALYSED} #result [data-square=D1][data-cell='?']")


def the_grid_is_dragged(webkit):
    webkit.click("#screenshot-move")
    before = webkit.box_of("#screenshot .grid")
    assert webkit.call("stage => getComputedStyle(stage).touchAction", "#screenshot-stage svg") == "none"
    webkit.drag("#screenshot .handle:last-of-type", -60, -70)
    assert webkit.box_of("#screenshot .grid")["height"] == pytest.approx(before["height"] - 70, abs=3)
    webkit.click("#screenshot-cancel")
    webkit.click("#screenshot-done")


def the_move_is_copied_as_a_picture(webkit):
    webkit.click("#copy-picture")
    webkit.wait_for_text("#toast", "The picture is copied")


def a_reload_keeps_the_picture_the_game_and_the_tool(webkit):
    webkit.click("nav [href='#play']")
    webkit.click("[name=tool][value=mark]")
    webkit.wait_for("body:not([data-storing]) [name=tool][value=mark]:checked")
    assert webkit.call("warning => warning.hidden", "#unstored")
    webkit.send("refresh")
    webkit.wait_for("[name=tool][value=mark]:checked")
    webkit.wait_for("#game [data-square=I9][data-cell=F]")
    webkit.click("nav [href='#analyse']")
    webkit.wait_for(f"{ANALYSED} #result:has(.photo) [data-square=D1][data-cell='?']")


def a_link_is_followed_and_made_with_both_its_rule_files(webkit):
    webkit.value(f"location.hash = 'analyse?{urlencode(LINK)}'")
    webkit.wait_for_text(f"{ANALYSED} .cw-summary", "torus · cross")
    webkit.value(NOTE_THE_CLIPBOARD)
    webkit.click("#share-board")
    webkit.wait_for_text("#toast", "link is copied")
    script = "import('./static/links.js').then(({ unpacked }) => unpacked(copied.split('?')[1]))"
    assert webkit.value(script) == LINK


def ctrl_click_takes_a_flag_off_and_opens_nothing(webkit):
    webkit.click("nav [href='#play']")
    webkit.click("[name=tool][value=probe]")
    webkit.ctrl_click(f"{SETTLED_GAME} [data-square=I9]")
    assert webkit.call("square => square.dataset.cell", f"{SETTLED_GAME} [data-square=I9]:not([data-cell=F])") == "?"


@pytest.mark.site
def test_a_visit_with_a_phones_screen(request, host, webkit, tmp_path):
    picture = tmp_path / "a.png"
    picture.write_bytes(file_of(screen()[0]))
    webkit.send("url", url=request.getfixturevalue("site_url" if host == "site" else "app_url"))
    webkit.wait_for("body[data-started]")
    a_pinch_does_nothing_and_a_long_press_flags(webkit)
    a_screenshot_gives_its_move_in_one_screen(webkit, picture)
    the_reading_is_corrected(webkit)
    the_grid_is_dragged(webkit)
    the_move_is_copied_as_a_picture(webkit)
    a_reload_keeps_the_picture_the_game_and_the_tool(webkit)
    a_link_is_followed_and_made_with_both_its_rule_files(webkit)
    ctrl_click_takes_a_flag_off_and_opens_nothing(webkit)
