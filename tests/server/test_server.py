"""The app's server over real HTTP: games, guards and limits."""

import base64
import http.client
import json
import select
import socket
from contextlib import closing

import httpx
import pytest
from browser_support import MARKUP

from cogsweeper import limits
from cogsweeper.audit.games import check_log
from cogsweeper.cli.main import main
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS

BOARD = "mines: 2\n#####\n11211\n"
JSON = {"content-type": "application/json"}


@pytest.fixture(scope="module")
def client(app_url):
    with httpx.Client(base_url=app_url, trust_env=False, timeout=120) as client:
        yield client


def start(client, **settings):
    """Gives a function that sends a request about a new game, which it keeps up to date as the browser does."""
    game = client.post("/api/play/deal", json=settings).raise_for_status().json()["game"]
    field = {"move": "action", "advice": "wanted", "question": "question"}

    def send(what, **message):
        nonlocal game
        request = {"game": game} | ({field[what]: message} if what in field else {})
        response = client.post(f"/api/play/{what}", json=request)
        if what != "move" or response.is_error:
            return response
        game = response.json()["game"]
        return httpx.Response(200, json=response.json()["state"])

    return send


def refusal(response, status=400):
    assert response.status_code == status
    return response.json()["error"]


def test_it_listens_on_loopback_and_serves_only_its_own_files(client):
    assert client.base_url.host == "127.0.0.1"
    home = client.get("/")
    assert "default-src 'none'" in home.headers["content-security-policy"]
    assert client.get("/static/board.js").headers["content-type"].startswith("text/javascript")
    for path in ("/static/app.py", "/static/..%2Fapp.py", "/static/..%5Capp.py", "/static/"):
        assert client.get(path).status_code == 404


def test_other_hosts_and_origins_are_refused(client):
    port = client.base_url.port
    for host in ("example.test", f"example.test:{port}", f"127.0.0.1.example.test:{port}", "127.0.0.1:1"):
        assert "answers only" in refusal(client.get("/", headers={"host": host}), 403)
    for origin in ("http://example.test", "null", "http://127.0.0.1:1", f"https://127.0.0.1:{port}"):
        assert "own pages" in refusal(client.post("/api/play/deal", json={}, headers={"origin": origin}), 403)
    own = {"host": f"localhost:{port}", "origin": f"http://localhost:{port}"}
    assert client.post("/api/play/deal", json={}, headers=own).status_code == 200
    assert "application/json" in refusal(client.post("/api/play/deal", content="{}"), 415)


def test_request_size_is_limited_whether_declared_or_not(client):
    body = b" " * (limits.APP_REQUEST_BYTES + 1)
    for content in (body, iter([body])):
        assert "8 MB" in refusal(client.post("/api/analysis", content=content, headers=JSON), 413)


@pytest.mark.parametrize(
    ("path", "message", "word"),
    [
        ("play/deal", {"level": "200x200/10"}, "10,000"),
        ("play/deal", {"level": "expret"}, "expert"),
        ("play/deal", {"level": "2x2/4"}, "no square"),
        ("play/deal", {"rules": {"variants": ["hex", "knight"]}}, "cannot be combined"),
        ("play/deal", {"layout": []}, "layout"),
        ("analysis", {"text": "12\n123"}, "row"),
        ("analysis", {"data": "a"}, "base64"),
        ("analysis/why", {"source": {"text": BOARD}, "square": "Z9"}, "off the board"),
        ("analysis", {"text": BOARD, "rules": {"rule_text": "\nclew: {}"}}, "line 2"),
    ],
)
def test_bad_requests_get_one_message(client, path, message, word):
    assert word in refusal(client.post(f"/api/{path}", json=message)).lower()


def test_an_unsound_rule_is_refused(client):
    text = "patterns:\n  - name: hopeful\n    grid: |\n      M S\n      1 -\n"
    for path, message in (("analysis", {"text": BOARD}), ("play/deal", {})):
        assert "unsound" in refusal(client.post(f"/api/{path}", json=message | {"rules": {"rule_text": text}}))


def test_no_request_reads_a_file(client, app_folder):
    (app_folder / "private.yaml").write_text("clue: {over: hex}", encoding="utf-8")
    for name in (str(app_folder / "private.yaml"), "private.yaml", "private"):
        header = {"type": "game", "width": 2, "height": 2, "mines": 1, "rules": [name]}
        using = {"rule_text": json.dumps({"use": [name]})}
        for path, message in (
            ("analysis", {"text": f"rules: {name}\n{BOARD}"}),
            ("analysis", {"text": json.dumps(header)}),
            ("analysis", {"text": BOARD, "rules": using}),
            ("play/deal", {"rules": using}),
            ("play/deal", {"rules": {"variants": [name[-80:]]}}),
        ):
            assert "no built-in rule" in refusal(client.post(f"/api/{path}", json=message))
    (app_folder / "board.txt").write_text(BOARD, encoding="utf-8")
    assert "empty" in refusal(client.post("/api/analysis", json={"data": "", "name": "board.txt"}))


def test_replies_depend_only_on_what_the_player_sees(client):
    """Two layouts that show the same number must get the same replies, so neither can be in them."""
    layouts, replies = [], []
    for seed in map(str, range(100)):
        game = Game(LEVELS["beginner"], seed=seed)
        if game.apply("probe", 0).shown == {"A1": 1} and len(layouts) < 2:
            layouts.append(game.layout.mines)
            send = start(client, seed=seed)
            moves = [send("move", kind=kind, squares=["A1"]).json() | {"seconds": 0} for kind in ("probe", "look")]
            replies.append([*moves, send("advice").text, send("question", square="B2").text])
    assert layouts[0] != layouts[1] and replies[0] == replies[1]


def test_a_finished_game_is_saved_whole_and_cannot_be_taken_back(client):
    send = start(client, seed="1", no_guess=True, rules={"variants": ["torus"]})
    while (state := send("move", kind="turn").json())["result"] == "unfinished":
        assert state["layout"] is None
    assert state["result"] == "won" and len(state["layout"]) == 10
    log = send("log").json()["text"]
    assert check_log(log).passed and json.loads(log.splitlines()[-1])["mines"] == state["layout"]
    assert "finished" in refusal(send("move", kind="undo"))


def test_the_first_probe_is_safe_again_after_undo(client):
    send = start(client, level="4x4/14")
    for name in ("A1", "D4", "B3", "D1"):
        assert send("move", kind="probe", squares=[name]).json()["result"] == "unfinished"
        assert not send("move", kind="undo").json()["started"]


def test_marks_can_be_had_without_waiting_for_odds(client):
    send = start(client, seed="1", first_probe="zero")
    send("move", kind="probe", squares=["E5"])
    quick, whole = (send("advice", marks_only=only).json()["scene"] for only in (True, False))
    assert quick["marks"] == whole["marks"] and "odds" in whole.keys() - quick.keys()


def test_settings_that_nothing_fits_are_refused_with_a_total_that_works(client):
    assert "9x9/" in refusal(client.post("/api/play/deal", json={"rules": {"variants": ["quad"]}}))


def test_a_slow_analysis_holds_up_nobody(client):
    """The agent needs many seconds for this layout. It is left unfinished, which ends its process."""
    game = Game(LEVELS["expert"]._replace(width=250, height=250, mines=9000))
    game.apply("probe", 0)
    places = bytes(part for mine in game.layout.mines for part in game.grid.xy(mine))
    data = base64.b64encode(bytes([250, 250, *divmod(9000, 256)]) + places).decode()
    with closing(http.client.HTTPConnection("127.0.0.1", client.base_url.port)) as slow:
        slow.request("POST", "/api/analysis", json.dumps({"data": data}), JSON)
        send = start(client, first_probe="zero")
        assert send("move", kind="probe", squares=["E5"]).json()["started"]
        assert "odds" in send("advice").json()["scene"]
        assert "are safe" in client.post("/api/analysis", json={"text": BOARD}).json()["html"]
        assert select.select([slow.sock], [], [], 0)[0] == []


def test_names_in_rule_files_are_escaped(client):
    rules = {"rule_text": json.dumps({"name": MARKUP, "clue": {"over": "king", "say": MARKUP}})}
    html = client.post("/api/analysis", json={"text": BOARD, "rules": rules}).json()["html"]
    assert "&lt;img" in html and "<img" not in html


def test_a_port_in_use_gets_one_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "in use" in capsys.readouterr().err
