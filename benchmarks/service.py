"""How the service answers over HTTP: `python benchmarks/service.py`.

A real server is started. One client first asks for a full hint (grade 3) on each of many positions from expert games,
and that is set against starting `cogsweeper explain --hint 3` afresh for some of the same. Then several clients at
once send a mixture of requests, a few of them bad, while the memory of the server and its processes is watched. Any
answer that has the wrong status, or differs from an earlier answer to the same request, is a failure.
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import httpx
import psutil

import cogsweeper
from cogsweeper.api.games import autoplay, new_game
from cogsweeper.formats.writers import write_position

COMMAND = [sys.executable, "-m", "cogsweeper"]
POSITIONS_A_GAME = 10
ROUNDS = 10


class Question(NamedTuple):
    operation: str
    request: dict
    status: int = 200


def expert_boards(games: int) -> list[str]:
    """Positions taken at random from the agent's games, as board text."""
    boards = []
    for seed in range(games):
        game = new_game("expert", seed, (), "zero", no_guess=False)
        positions = [game.position for _ in autoplay(game, explains=False) if not game.is_over]
        chosen = random.Random(seed).sample(positions, min(POSITIONS_A_GAME, len(positions)))
        boards += map(write_position, chosen)
    return boards


def questions_about(board: str, rng: random.Random) -> list[Question]:
    position = cogsweeper.read_position(board)
    square = position.geometry.name(rng.choice(position.covered))
    return [
        *(Question("hint", {"board": board, "grade": grade}) for grade in (1, 2, 3)),
        Question("why", {"board": board, "square": square}),
        Question("grade", {"board": board, "safe": square}),
        Question("explain", {"board": board}),
        Question("why", {"board": board, "square": "ZZ99"}, status=400),
    ]


@contextmanager
def serving() -> Iterator[tuple[str, psutil.Process]]:
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.findall(r"http://\S+", server.stdout.readline())[0], psutil.Process(server.pid)
        finally:
            server.terminate()


def family_of(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def cpu_seconds(server: psutil.Process) -> float:
    return sum(process.cpu_times().user + process.cpu_times().system for process in family_of(server))


def time_hints(url: str, server: psutil.Process, boards: list[str]) -> float:
    """Prints how long a hint takes for one client, and returns the median in ms."""
    times = []
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
        client.post("/v1/hint", json={"board": "mines: 1\n1#"}).raise_for_status()
        cpu_before = cpu_seconds(server)
        for board in boards:
            start = time.perf_counter()
            client.post("/v1/hint", json={"board": board, "grade": 3}).raise_for_status()
            times.append(1000 * (time.perf_counter() - start))
    mean_cpu = 1000 * (cpu_seconds(server) - cpu_before) / len(boards)
    median = statistics.median(times)
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{len(boards)} expert hints over HTTP: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"The server's mean CPU time for one: {mean_cpu:.0f} ms")
    return median


def time_new_processes(boards: list[str]) -> float:
    """The median in ms, when each hint starts the command afresh."""
    times = []
    for board in boards:
        start = time.perf_counter()
        arguments = [*COMMAND, "explain", "-", "--hint", "3", "--json"]
        subprocess.run(arguments, input=board, text=True, capture_output=True, check=True)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def failures_among(url: str, questions: list[Question], answers: dict[str, int]) -> int:
    """Sends these as one client. `answers` holds a hash of the first answer to each question, for all the clients."""
    failures = 0
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
        for question in questions:
            try:
                response = client.post(f"/v1/{question.operation}", json=question.request)
            except httpx.HTTPError:
                failures += 1
                continue
            first_answer = answers.setdefault(repr(question), hash(response.content))
            if response.status_code != question.status or hash(response.content) != first_answer:
                failures += 1
    return failures


def load(url: str, server: psutil.Process, boards: list[str], requests: int, clients: int) -> int:
    """Prints the failures and the memory after each round of requests, and returns the failures."""
    rng = random.Random(0)
    questions = [question for board in boards for question in questions_about(board, rng)]
    share = requests // (ROUNDS * clients)
    answers: dict[str, int] = {}
    failures = 0
    print(f"{'requests':>8}  {'failures':>8}  {'processes':>9}  {'MB in all':>9}  {'seconds':>7}")
    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        for round_number in range(1, ROUNDS + 1):
            jobs = [pool.submit(failures_among, url, rng.choices(questions, k=share), answers) for _ in range(clients)]
            failures += sum(job.result() for job in jobs)
            family = family_of(server)
            megabytes = sum(process.memory_info().rss for process in family) / 2**20
            sent = round_number * share * clients
            seconds = time.perf_counter() - start
            print(f"{sent:>8,}  {failures:>8}  {len(family):>9}  {megabytes:>9.0f}  {seconds:>7.0f}", flush=True)
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--requests", type=int, default=10_000, help="0 leaves out the test under load")
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--tiny", action="store_true", help="one game, and a few requests from one client")
    args = parser.parse_args()
    if args.tiny:
        args.games = 1
        args.requests = ROUNDS
        args.clients = 1
    boards = expert_boards(args.games)
    with serving() as (url, server):
        served = time_hints(url, server, boards)
        afresh = time_new_processes(boards[::POSITIONS_A_GAME])
        print(f"A new process for each: median {afresh:.0f} ms, which is {afresh / served:.0f} times as long")
        failures = load(url, server, boards, args.requests, args.clients) if args.requests else 0
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
