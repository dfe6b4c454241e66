"""Random bursts of actions in two tabs, with late replies. No game, rule file or board is ever lost or doubled.

Every move is on a square of its own, and every rule file and board has a text of its own, so that each can be traced.
COGSWEEPER_BURST_SEEDS=20 tries more seeds.
"""

import json
import os
import random
from collections import Counter
from itertools import permutations

import pytest
from browser_storage import export_work, follow_link, import_work, rest, second_tab, stored_work
from browser_support import deal, drop

expect = pytest.importorskip("playwright.sync_api").expect
SEEDS = range(int(os.environ.get("COGSWEEPER_BURST_SEEDS", 1)))
BURSTS = 10
LATE_REPLIES = """{
    const send = window.fetch;
    let count = 0;
    window.fetch = async (...request) => {
        const reply = await send(...request);
        await new Promise((resume) => setTimeout(resume, [0, 90, 10, 0, 40][(count += 1) % 5]));
        return reply;
    };
}"""
PRESS_ON = """([name, key]) => {
    const cell = document.querySelector(`#game [data-square="${name}"]`);
    cell.focus();
    cell.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}"""
WEIGHTS = {
    "flag": 10,
    "probe": 1,
    "undo": 2,
    "redo": 2,
    "hold_undo": 2,
    "hold_redo": 1,
    "restart": 2,
    "hold_restart": 1,
    "new_game": 1,
    "bring_back": 2,
    "reload": 1,
    "link": 2,
    "rule_file": 2,
    "own_board": 1,
    "go_back": 1,
    "export": 1,
    "take_in": 1,
}
MOVES = {"flag", "probe"}
UNDOS = {"undo", "hold_undo"}
SWITCHES = {"restart", "hold_restart", "new_game", "bring_back", "take_in"}


def made(kept):
    return [square for _, square, _ in kept["game"]["moves"]]


def made_or_undone(kept):
    undone = [square for turn in reversed(kept["game"]["undone"]) for _, square, _ in turn["moves"]]
    return made(kept) + undone


def begins(whole, first):
    return whole[: len(first)] == first


def boards_in(work):
    analyse = work.get("analyse", {})
    boards = [each["board"] for each in analyse.get("boardsAside", [])]
    return [board["text"] for board in [*boards, analyse.get("board", {"text": ""})]]


class User:
    """Has a method for each action, and remembers what must be kept."""

    def __init__(self, tabs, seed):
        self.tabs = tabs
        self.rng = random.Random(seed)
        self.squares = [f"{column}{row}" for column in "ABCDEFGHIJKLMNOP" for row in range(1, 17)]
        self.rng.shuffle(self.squares)
        self.rule_texts, self.boards, self.exports, self.flags = set(), set(), [], []
        self.boards_typed = 0

    def go(self, page, section):
        page.evaluate("name => document.querySelector(`nav [href='#${name}']`).click()", section)
        page.locator(f"nav [href='#{section}'][aria-current]").wait_for()

    def press(self, page, key, times=1):
        self.go(page, "play")
        for _ in range(times):
            page.keyboard.down(key)
        page.keyboard.up(key)

    def flag(self, page):
        self.go(page, "play")
        self.flags.append(self.squares.pop())
        page.evaluate(PRESS_ON, [self.flags[-1], "f"])

    def probe(self, page):
        self.go(page, "play")
        page.evaluate(PRESS_ON, [self.squares.pop(), "Enter"])

    def undo(self, page):
        self.press(page, "u")

    def redo(self, page):
        self.press(page, "y")

    def hold_undo(self, page):
        self.press(page, "u", 15)

    def hold_redo(self, page):
        self.press(page, "y", 15)

    def restart(self, page):
        self.press(page, "r")

    def hold_restart(self, page):
        self.press(page, "r", 5)

    def new_game(self, page):
        self.press(page, "n")
        page.evaluate("document.querySelector('#dealing form').requestSubmit()")
        page.locator("#dealing").wait_for(state="hidden")

    def bring_back(self, page):
        self.press(page, "n")
        script = """(pick) => {
            const games = document.querySelectorAll("#earlier-games button:first-child");
            games[pick % games.length]?.click();
            document.querySelector("#dealing").close();
        }"""
        page.evaluate(script, self.rng.randrange(100))

    def reload(self, page):
        """Moves may be under way. A file that is still being read is not the app's to keep."""
        self.await_rule_files()
        page.reload()
        page.locator("body[data-started]").wait_for()

    def rule_text(self):
        text = f"name: rules-{self.rng.randrange(12)}\n"
        return text, f"{'ab'[sum(text.encode()) % 2]}.yaml"

    def link(self, page):
        text, name = self.rule_text()
        self.rule_texts.add(text)
        follow_link(page, board=f"rules: {name}\n###\n1##\n", rules=text, name=name)

    def rule_file(self, page):
        text, name = self.rule_text()
        self.rule_texts.add(text)
        # The app turns to Analyse once it has read the file, which must not happen under a later action's keys.
        self.go(page, "play")
        drop(page, {name: text})
        page.locator("nav [href='#analyse'][aria-current]").wait_for()

    def own_board(self, page):
        self.await_rule_files()
        self.go(page, "analyse")
        self.boards.discard(page.input_value("#board-text"))
        self.boards_typed += 1
        text = f"{'#' * (self.boards_typed + 1)}\n"
        page.fill("#board-text", text)
        self.boards.add(text)
        self.await_work(lambda work: text in boards_in(work))

    def go_back(self, page):
        page.evaluate("document.querySelector('#boards-aside button')?.click()")

    def export(self, page):
        self.exports.append(export_work(page))

    def take_in(self, page):
        if not self.exports:
            return
        text = self.rng.choice(self.exports)
        assert "is merged" in import_work(page, text)
        games = stored_work(page)["games"].values()
        for exported in json.loads(text)["games"]:
            assert any(kept["origin"] == exported["origin"] for kept in games)

    def await_work(self, holds):
        for _ in range(600):
            if holds(stored_work(self.tabs[0])):
                break
            self.tabs[0].wait_for_timeout(50)
        else:
            pytest.fail("what the user did was never stored")
        for page in self.tabs:
            page.wait_for_timeout(30)
            rest(page)

    def await_rule_files(self):
        self.await_work(lambda work: set(rule_texts_in(work)) >= self.rule_texts)

    def burst(self):
        """Returns the names of the actions."""
        self.flags = []
        actions = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=self.rng.randint(2, 7))
        for action in actions:
            getattr(self, action)(self.rng.choice(self.tabs))
        self.await_rule_files()
        return actions


def rule_texts_in(work):
    return [file["text"] for file in work.get("analyse", {}).get("ruleFiles", [])]


def check_games(before, after, actions, flags):
    done = set(actions)
    for key, old in before["games"].items():
        if not made_or_undone(old):
            continue
        new = after["games"][key]
        assert made_or_undone(new)
        if key != before["play"]["current"] and not done & {"bring_back", "take_in"}:
            assert new["game"] == old["game"], "a game that was not being played has changed"
        if not done & MOVES:
            assert begins(made_or_undone(new), made_or_undone(old))
        if not done & UNDOS:
            assert begins(made(new), made(old))

    games = after["games"].values()
    for one, other in permutations(games, 2):
        if one["origin"] == other["origin"]:
            assert not begins(made_or_undone(one), made_or_undone(other)), "a game is kept twice"
        else:
            assert not set(made_or_undone(one)) & set(made_or_undone(other)), "a move is in two games"
    assert all(len(set(made_or_undone(kept))) == len(made_or_undone(kept)) for kept in games), "a move was made twice"

    current = after["games"][after["play"]["current"]]
    assert after["play"]["state"]["moves"] == len(made(current))
    is_all_covered = current["game"]["mines"] is None
    if is_all_covered and not done & {*SWITCHES, *UNDOS, "reload"}:
        assert set(flags) <= set(made(current)), "a move was lost"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_burst_of_actions_loses_or_doubles_work(app, seed):
    page = app()
    page.click("#switches [name=assistant]")
    deal(page, "intermediate", str(seed))
    page.context.add_init_script(LATE_REPLIES)
    page.reload()
    rest(page)
    user = User([page, second_tab(page)], seed)
    before = stored_work(page)
    for _ in range(BURSTS):
        actions = user.burst()
        print(actions)
        after = stored_work(page)
        check_games(before, after, actions, user.flags)
        assert sorted(rule_texts_in(after)) == sorted(user.rule_texts)
        names = [file["name"] for file in after.get("analyse", {}).get("ruleFiles", [])]
        assert len(set(names)) == len(names)
        boards = Counter(boards_in(after))
        assert all(boards[text] >= 1 for text in user.boards), "a board was lost"
        if not user.exports:
            assert all(boards[text] == 1 for text in user.boards), "a board was doubled"
        for tab in user.tabs:
            expect(tab.locator("#game td[data-cell=F]")).to_have_count(after["play"]["state"]["cells"].count("F"))
        before = after
