"""The service, over real HTTP and through the MCP library's own client. Both must answer as Python does."""

import asyncio
import base64
import json
import shutil
import subprocess
import sys

import httpx
import jsonschema
import pytest
from mcp import Client, ClientSession, StdioServerParameters, stdio_client
from support import ROOT

import cogsweeper
from cogsweeper import limits
from cogsweeper.api.engines import ENGINES
from cogsweeper.api.service.operations import OPERATIONS

BOARD = "mines: 2\n####\n_12_\n"
POSITION = cogsweeper.read_position(BOARD)
LOG = ROOT / "examples" / "lost-game.jsonl"
SCREENSHOT = ROOT / "examples" / "screenshot.png"
JSON = {"content-type": "application/json"}


def as_json(result):
    return json.loads(result.model_dump_json())


@pytest.fixture(scope="module")
def calls():
    """For each operation, a request and the answer of the Python function."""
    explanation = cogsweeper.explain(POSITION, language="zh")
    requests_and_results = {
        "explain": ({"board": BOARD, "language": "zh"}, explanation),
        "hint": ({"board": "####\n_12_", "mines": 2, "grade": 3}, cogsweeper.hint(POSITION, 3)),
        "why": ({"board": BOARD, "square": [1, 0]}, cogsweeper.why(POSITION, "B1")),
        "grade": ({"board": BOARD, "safe": "A1", "because": ["B2"]}, cogsweeper.grade(POSITION, "A1", because="B2")),
        "check": ({"board": BOARD}, cogsweeper.check(POSITION).model_copy(update={"source": "board"})),
        "verify": ({"result": as_json(explanation)}, cogsweeper.verify(explanation)),
        "review": ({"board": LOG.read_text()}, cogsweeper.review(LOG).model_copy(update={"source": None})),
        "generate": ({"level": "4x4/6", "rules": "quad", "seed": 1}, cogsweeper.generate("4x4/6", "quad", 1)),
    }
    assert requests_and_results.keys() == OPERATIONS.keys()
    return {name: (request, as_json(result)) for name, (request, result) in requests_and_results.items()}


@pytest.fixture(scope="module")
def client(app_url):
    with httpx.Client(base_url=app_url, trust_env=False, timeout=120) as client:
        yield client


def refusal(client, response, status=400):
    """The one message of a refusal, after which the server must go on working."""
    assert response.status_code == status
    assert client.post("/v1/hint", json={"board": BOARD}).json()["leads_to"] == "safe"
    return response.json()["error"]


def test_each_route_answers_as_python_does_and_as_it_describes_itself(client, calls):
    description = client.get("/openapi.json").json()
    assert set(description["paths"]) == {f"/v1/{name}" for name in OPERATIONS}
    for name, (request, expected) in calls.items():
        assert client.post(f"/v1/{name}", json=request).json() == expected
        route = description["paths"][f"/v1/{name}"]["post"]
        for value, part in ((request, route["requestBody"]), (expected, route["responses"]["200"])):
            schema = part["content"]["application/json"]["schema"]
            jsonschema.validate(value, {**schema, "components": description["components"]})


def test_it_takes_every_engine_that_python_does(client):
    for engine in ENGINES:
        reply = client.post("/v1/explain", json={"board": BOARD, "engines": [engine]})
        assert reply.json()["safe"] == cogsweeper.explain(POSITION, engines=[engine]).safe


def test_rules_come_by_name_or_as_text(client):
    for rules in ("knight", ["knight"], [(ROOT / "rules" / "variants" / "knight.yaml").read_text()]):
        assert client.post("/v1/explain", json={"board": "0##\n###", "rules": rules}).json()["safe"] == ["C2"]


@pytest.mark.parametrize(
    ("name", "request_", "cause"),
    [
        ("hint", {}, "give either `board`"),
        ("hint", [], "one JSON object"),
        ("hint", {"bord": BOARD}, "bord: there is no such key"),
        ("hint", {"board": BOARD, "grade": 4}, "grade: input should be 1, 2 or 3"),
        ("hint", {"board": "1#\n12#"}, "row"),
        ("hint", {"image": "a"}, "base64"),
        ("why", {"board": BOARD}, "square: field required"),
        ("why", {"board": BOARD, "square": "Z9"}, "off the board"),
        ("grade", {"board": BOARD}, "name one square"),
        ("grade", {"board": BOARD, "mines": 1, "safe": "A1"}, "no layout fits"),
        ("explain", {"board": BOARD, "rules": "name: x\nclew: {}"}, "line 2"),
        ("review", {"board": BOARD}, "no moves"),
        ("generate", {"level": "5000x5000/9"}, "limit"),
    ],
)
def test_a_bad_request_gets_one_message(client, name, request_, cause):
    assert cause in refusal(client, client.post(f"/v1/{name}", json=request_))


def test_the_guards_hold(client):
    def post(**how):
        return client.post("/v1/hint", **how)

    assert "not valid JSON" in refusal(client, post(content="{", headers=JSON))
    assert refusal(client, post(content="[" * 100_000, headers=JSON))
    assert "application/json" in refusal(client, post(content=json.dumps({"board": BOARD})), 415)
    assert "own pages" in refusal(client, post(json={"board": BOARD}, headers={"origin": "http://example.test"}), 403)
    assert "answers only" in refusal(client, post(json={"board": BOARD}, headers={"host": "example.test"}), 403)
    body = b" " * (limits.APP_REQUEST_BYTES + 1)
    for content in (body, iter([body])):
        assert "8 MB" in refusal(client, post(content=content, headers=JSON), 413)
    assert refusal(client, client.get("/v1/hint"), 405)
    assert refusal(client, client.post("/v1/solve", json={}), 404)


def test_no_request_reads_a_file(client, app_folder):
    (app_folder / "own.yaml").write_text("clue: {over: hex}", encoding="utf-8")
    (app_folder / "own.txt").write_text(BOARD, encoding="utf-8")
    (app_folder / "own.json").write_text(cogsweeper.explain(POSITION).model_dump_json(), encoding="utf-8")
    for name, request in (
        ("generate", {"rules": "own.yaml"}),
        ("generate", {"rules": "use: [own.yaml]", "no_guess": True}),
        ("explain", {"board": BOARD, "rules": ["own"]}),
        ("check", {"board": f"rules: own.yaml\n{BOARD}"}),
        ("review", {"board": LOG.read_text(), "rules": "own.yaml"}),
    ):
        assert "no built-in rule" in refusal(client, client.post(f"/v1/{name}", json=request))
    assert refusal(client, client.post("/v1/check", json={"board": "own.txt"}))
    assert "not valid JSON" in refusal(client, client.post("/v1/verify", json={"result": "own.json"}))
    assert "no language" in refusal(client, client.post("/v1/hint", json={"board": BOARD, "language": "."}))


def test_an_mcp_client_that_begins_with_a_handshake_can_list_and_call_every_tool(calls):
    command = StdioServerParameters(command=sys.executable, args=["-m", "cogsweeper", "mcp"])

    async def session():
        async with stdio_client(command) as streams, ClientSession(*streams) as assistant:
            await assistant.initialize()
            tools = (await assistant.list_tools()).tools
            return tools, {name: await assistant.call_tool(name, request) for name, (request, _) in calls.items()}

    tools, results = asyncio.run(session())
    assert [tool.name for tool in tools] == list(OPERATIONS)
    for name, (_, expected) in calls.items():
        assert results[name].structured_content == expected


def test_the_mcp_tools_answer_as_python_does(calls, tmp_path):
    """The client also checks each answer against the schema that its tool declares."""
    (tmp_path / "shots").mkdir()
    shutil.copy(SCREENSHOT, tmp_path / "shots")
    shutil.copy(SCREENSHOT, tmp_path / "outside.png")
    arguments = ["-m", "cogsweeper", "mcp", "--screenshots", "shots"]
    command = StdioServerParameters(command=sys.executable, args=arguments, cwd=tmp_path)
    picture = {"image": base64.b64encode(SCREENSHOT.read_bytes()).decode()}

    async def session():
        async with Client(command) as assistant:
            tools = (await assistant.list_tools()).tools
            refused = [
                await assistant.call_tool("why", {"board": BOARD, "square": "Z9"}),
                await assistant.call_tool("why", {"board": BOARD}),
                await assistant.call_tool("hints", {"board": BOARD}),
                await assistant.call_tool("hint", {"screenshot": "../outside.png"}),
            ]
            results = {name: await assistant.call_tool(name, request) for name, (request, _) in calls.items()}
            of_pictures = [await assistant.call_tool("explain", each) for each in (picture, {"screenshot": "latest"})]
            return tools, refused, results, of_pictures

    tools, refused, results, of_pictures = asyncio.run(session())
    assert [tool.name for tool in tools] == list(OPERATIONS)
    causes = ("off the board", "square: field required", "Did you mean 'hint'", "has no picture")
    for result, cause in zip(refused, causes, strict=True):
        assert result.is_error and cause in result.content[0].text
    for name, (_, expected) in calls.items():
        assert results[name].structured_content == json.loads(results[name].content[0].text) == expected
    safe = cogsweeper.explain(cogsweeper.read_position(SCREENSHOT)).safe
    assert safe and [result.structured_content["safe"] for result in of_pictures] == [safe, safe]


def test_other_commands_load_neither_library():
    script = (
        "import sys; from cogsweeper.cli.main import main; import cogsweeper.app.answering;"
        "main(['grade', 'examples/beginner.txt', '--safe', 'G3']);"
        "sys.exit(bool({'fastapi', 'mcp', 'starlette'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True).returncode == 0
