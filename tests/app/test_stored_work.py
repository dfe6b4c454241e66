"""The work that the browser stores: games, links, export and import, failed writes, and an earlier release's."""

import json

import pytest
from browser_storage import (
    export_work,
    follow_link,
    import_work,
    rest,
    rule_files_of,
    second_tab,
    store_as_version,
    stored_work,
)
from browser_support import (
    analysed,
    cells,
    deal,
    drop,
    fits_the_window,
    go_to,
    in_view,
    probe,
    settle,
    square,
    squares_with,
)
from support import ROOT

expect = pytest.importorskip("playwright.sync_api").expect
STORED = ROOT / "tests" / "stored" / "app"
EXPORT = (STORED / "work-1.json").read_text(encoding="utf-8")
OWN_BOARD = "mines: 2\nrules: mine.yaml\n####\n1###\n####\n"
THEIR_BOARD = "mines: 3\nrules: mine.yaml\n####\n#2##\n####\n"
HEX, TORUS = "use: [hex]\n", "use: [torus]\n"


def hold(page, key, bursts=5, repeats=5):
    """Hold a key down. The app ignores repeats while it is busy, so each burst waits until the last is done."""
    for _ in range(bursts):
        for _ in range(repeats):
            page.keyboard.down(key)
        rest(page)
    page.keyboard.up(key)


def flag(page, name):
    square(page, name).click(button="right")
    expect(square(page, name)).to_have_attribute("data-cell", "F")


def moves_by_game(page):
    rest(page)
    games = stored_work(page)["games"].values()
    return sorted([square for _, square, _ in kept["game"]["moves"]] for kept in games)


def with_own_rules(page, board, rules):
    drop(page, {"mine.yaml": rules})
    expect(page.locator("#rule-choice")).to_have_value("mine.yaml")
    page.uncheck("#rules-apply")
    page.fill("#board-text", board)
    expect(page.locator("#rules-state")).to_have_text("The board names it")


def expect_hexagons(page, board, are_shown):
    expect(page.locator("#board-text")).to_have_value(board)
    analysed(page)
    expect(page.locator("#result:not([inert]) .cw-board")).to_be_visible()
    assert (page.get_attribute("#result .cw-board", "data-shape") == "hex") == are_shown


def test_undo_stops_at_the_start_of_a_game_and_redo_makes_it_again(app):
    page = app()
    deal(page)
    flag(page, "A1")
    page.keyboard.press("r")
    hold(page, "u")
    assert moves_by_game(page) == [[], ["A1"]]

    probe(page, "E5")
    flag(page, squares_with(page, '[data-cell="#"]')[0])
    played = cells(page)
    hold(page, "u")
    expect(page.locator("#undo")).to_be_disabled()
    assert set(cells(page)) == {"#"} and moves_by_game(page) == [[], ["A1"]]
    page.reload()
    page.click("#redo")
    page.keyboard.press("Control+Shift+z")
    expect(page.locator("#redo")).to_be_disabled()
    assert cells(page) == played


def test_no_game_makes_room_for_another_and_a_deletion_can_be_taken_back(app):
    page = app()
    page.click("#switches [name=assistant]")
    names = [f"{column}{row}" for column in "ABC" for row in range(1, 9)]
    for name in names:
        flag(page, name)
        page.keyboard.press("r")
        rest(page)
    assert moves_by_game(page) == [[], *([name] for name in names)]
    page.click("#new-game")
    page.click("#earlier-games summary")
    page.get_by_label("Delete this game").first.click()
    assert ["C8"] not in moves_by_game(page)
    page.get_by_text("Keep it after all").click()
    assert ["C8"] in moves_by_game(page)


def test_a_late_reply_does_not_overwrite_a_move_in_another_tab(app):
    page = app()
    deal(page)
    other = second_tab(page)
    held = []
    page.route("**/api/play/move", lambda route: held.append(route), times=1)
    square(page, "A1").click(button="right")
    flag(other, "B1")
    held[0].continue_()
    expect(square(other, "A1")).to_have_attribute("data-cell", "F")
    assert moves_by_game(page) == [["B1", "A1"]]


def test_a_link_leaves_the_users_board_and_rule_file_of_the_same_name_alone(app):
    page = app("#analyse")
    with_own_rules(page, OWN_BOARD, HEX)
    for _ in range(2):
        follow_link(page, board=THEIR_BOARD, rules=TORUS, name="mine.yaml")
        expect_hexagons(page, THEIR_BOARD, False)
        assert rule_files_of(page) == {"mine.yaml": HEX, "mine-2.yaml": TORUS}
    page.get_by_text("Back to my own").click()
    expect_hexagons(page, OWN_BOARD, True)
    expect(page.locator("#boards-aside")).to_be_hidden()

    # The way back outlasts the message, a reload and another link, and an edited link is kept in its turn.
    follow_link(page, board="##\n1#\n")
    follow_link(page, board=THEIR_BOARD, rules=TORUS, name="mine.yaml")
    expect_hexagons(page, THEIR_BOARD, False)
    square(page, "A1").press("f")
    edited = THEIR_BOARD.replace("####", "F###", 1)
    expect_hexagons(page, edited, False)
    page.reload()
    for board, are_hexagons in ((OWN_BOARD, True), (edited, False)):
        page.locator("#boards-aside button:first-child").click()
        expect_hexagons(page, board, are_hexagons)


def expect_the_sample_work(page):
    """What was done in the release that stored `database-1.json`. `work-1.json` is an export of the same."""
    go_to(page, "play")
    expect(page.locator("#about")).to_contain_text("torus")
    settle(page)
    expect(square(page, "E5")).to_have_attribute("data-cell", "0")
    assert not page.is_checked("#switches [name=odds]")
    page.click("#new-game")
    assert page.input_value("#dealing [name=seed]") == "2"
    page.click("#earlier-games summary")
    earlier = page.locator("#earlier-games button:first-child")
    expect(earlier).to_contain_text(["9x9", "4x4"])
    earlier.last.click()
    expect(page.locator("#game td[data-cell=F]")).to_have_count(1)

    go_to(page, "analyse")
    expect(page.locator("#result td[data-seen]")).to_have_count(81)
    expect(page.locator("#doubts button")).to_have_text("✓ The total of mines is 10")
    picture = stored_work(page)["analyse"]["board"]["extra"]["screenshot"]["picture"]
    assert picture["base64"] == json.loads(EXPORT)["boards"][0]["board"]["extra"]["screenshot"]["picture"]["base64"]
    assert list(rule_files_of(page)) == ["l-shapes.yaml"]
    go_to(page, "generate")
    expect(page.locator("#generate article h2")).to_contain_text("4x4/5")
    go_to(page, "train")
    expect(page.locator("#coach h1").first).to_contain_text("1 game")
    assert len(json.loads(stored_work(page)["train"]["progress"])["cards"]) == 1


def test_what_the_first_release_stored_opens_whole(visit, app_url):
    records = json.loads((STORED / "database-1.json").read_text(encoding="utf-8"))
    # That release could list one game many times.
    earlier = next(value for key, value in records if key == ["play", "earlier"])
    earlier += [earlier[-1]] * 18
    old_tab = visit(f"{app_url}/static/icon.svg")
    store_as_version(1, old_tab, records)
    page = old_tab.context.new_page()
    page.goto(app_url)
    expect(page.locator("#unstored")).to_contain_text("older version")
    old_tab.close()
    rest(page)
    expect(page.locator("#unstored")).to_be_hidden()
    assert len(moves_by_game(page)) == 3
    expect_the_sample_work(page)
    go_to(page, "analyse")
    page.click("#undo-work")
    expect(page.locator("#result .cw-summary")).to_contain_text("l-shapes")
    page.click("#redo-work")
    expect(page.locator("#board-text")).to_have_value(json.loads(EXPORT)["boards"][0]["board"]["text"])


def test_what_the_second_version_of_the_database_holds_opens_whole(visit, app_url):
    old_tab = visit(f"{app_url}/static/icon.svg")
    store_as_version(2, old_tab, json.loads((STORED / "database-2.json").read_text(encoding="utf-8")))
    page = old_tab.context.new_page()
    page.goto(app_url)
    assert len(moves_by_game(page)) == 3
    expect_the_sample_work(page)


def test_the_first_releases_links_open(app):
    links = json.loads((STORED / "links.json").read_text())
    page = app(links["analyse"])
    expect(page.locator("#result h1")).to_have_text("D2, D3 and D4 are safe")
    page.evaluate("link => location.hash = link", links["play"])
    expect(page.locator("#game td:visible")).to_have_count(16)


def without_clocks(export):
    """The open game's clock runs on between two exports."""
    work = json.loads(export)
    return work | {"games": [kept | {"seconds": None} for kept in work["games"]]}


@pytest.mark.site
def test_an_export_opens_whole_in_another_browser_and_a_second_import_adds_nothing(app):
    page = app()
    assert "3 games, 1 board and 1 rule file" in import_work(page, EXPORT)
    expect_the_sample_work(page)
    again = export_work(page)
    for text in (EXPORT, again):
        assert "is merged" in import_work(page, text)
        assert without_clocks(export_work(page)) == without_clocks(again)


def test_an_import_merges_with_other_work_under_the_same_names(app):
    exports = []
    for board, rules, name in ((THEIR_BOARD, TORUS, "A1"), (OWN_BOARD, HEX, "B1")):
        page = app()
        flag(page, name)
        with_own_rules(page, board, rules)
        exports.append(export_work(page))
    # This game goes another way than in its own export.
    go_to(page, "play")
    page.keyboard.press("u")
    flag(page, "C1")
    for text in exports * 2:
        import_work(page, text)
    assert moves_by_game(page) == [["A1"], ["B1"], ["C1"]]
    assert rule_files_of(page) == {"mine.yaml": HEX, "mine-2.yaml": TORUS}
    go_to(page, "analyse")
    expect_hexagons(page, OWN_BOARD, True)
    page.locator("#boards-aside button:first-child").click()
    expect_hexagons(page, THEIR_BOARD, False)


def test_a_damaged_or_foreign_file_changes_nothing(app):
    page = app()
    settle(page)
    before, sample = stored_work(page), json.loads(EXPORT)
    refusals = {
        EXPORT[:-200]: "cut short",
        "null": "not an export",
        (STORED / "game.json").read_text(): "not an export",
        json.dumps(sample | {"format": 2}): "newer version",
        json.dumps(sample | {"games": None}): "damaged (games",
        json.dumps(sample | {"ruleFiles": [{"name": "a.yaml"}]}): "ruleFiles.0.text",
        json.dumps(sample | {"progress": "{}"}): "not training progress",
        EXPORT.replace('"probe","E5"', '"probe","Z99"'): "game 1",
        EXPORT.replace('"base64":"', '"base64":"!'): "damaged",
        EXPORT.replace('"looks"', '"lost"'): "screenshot.looks",
        EXPORT.replace("<svg", "<meta http-equiv=refresh><svg"): "not the drawing of a board",
    }
    for text, words in refusals.items():
        said = import_work(page, text)
        assert said.startswith("mine.json") and words in said and said.endswith(". Nothing was changed.")
        assert stored_work(page) == before


@pytest.mark.parametrize(
    ("method", "error", "words"),
    [
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "no room"),
        ("IDBDatabase.prototype.transaction", "InvalidStateError", "refuses"),
    ],
)
def test_a_failed_write_is_shown_until_the_work_is_stored(app, method, error, words):
    page = app(width=390, height=720)
    settle(page)
    warning = page.locator("#unstored")
    page.evaluate(f"() => {{ window.works = {method}; {method} = () => {{ throw new DOMException('', '{error}') }} }}")
    flag(page, "A1")
    expect(warning).to_contain_text(words)
    assert in_view(warning) and fits_the_window(page)
    with page.expect_download() as saving:
        warning.locator("button").click()
    assert len(json.loads(saving.value.path().read_text())["games"]) == 1
    page.evaluate(f"() => {{ {method} = window.works }}")
    flag(page, "B1")
    expect(warning).to_be_hidden()
    assert moves_by_game(page) == [["A1", "B1"]]


def test_the_app_works_and_warns_where_there_is_no_storage(app):
    page = app()
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }")
    page.reload()
    probe(page, "E5")
    expect(page.locator("#unstored")).to_contain_text("not stored")


def test_work_is_stored_again_after_the_database_is_deleted_under_the_page(app):
    page = app()
    with_own_rules(page, OWN_BOARD, HEX)
    go_to(page, "play")
    rest(page)
    page.evaluate("new Promise((resolve) => (indexedDB.deleteDatabase('cogsweeper').onsuccess = () => resolve()))")
    flag(page, "A1")
    flag(page, "B1")
    assert moves_by_game(page) == [["A1", "B1"]] and rule_files_of(page) == {"mine.yaml": HEX}


def test_persistent_storage_is_asked_for_once_the_user_does_something(app):
    page = app(is_first_visit=True)
    page.evaluate("() => { window.asked = 0; navigator.storage.persist = () => (window.asked += 1) }")
    probe(page, "E5")
    page.click("#open-my-work")
    assert page.evaluate("window.asked") == 1
    expect(page.locator("#work-evictable")).to_be_visible()
