"""Python files that happen to lie in the current folder are never run."""

import shutil
import subprocess
import sys
import sysconfig

import httpx
import pytest
from support import ROOT

from cogsweeper.api.reviews import GAMES_FOR_A_PROCESS

COMMANDS = {
    "script": [shutil.which("cogsweeper", path=sysconfig.get_path("scripts"))],
    "module": [sys.executable, "-m", "cogsweeper"],
}


@pytest.fixture
def folder(tmp_path):
    for name in ("pickle", "signal", "json", "argparse", "random", "yaml", "anyio", "multiprocessing", "ms_toollib"):
        (tmp_path / f"{name}.py").write_text(f"open({str(tmp_path / f'{name}.ran')!r}, 'w').close()\n")
    (tmp_path / "games.jsonl").write_text((ROOT / "examples" / "lost-game.jsonl").read_text() * 2 * GAMES_FOR_A_PROCESS)
    return tmp_path


@pytest.mark.parametrize("way", COMMANDS)
@pytest.mark.parametrize(
    "line", ["simulate --level beginner --games 4 --jobs 2", "replay games.jsonl --game all --jobs 2"]
)
def test_workers_import_nothing_from_it(way, line, folder):
    result = subprocess.run([*COMMANDS[way], *line.split()], cwd=folder, capture_output=True)
    assert (result.returncode, list(folder.glob("*.ran"))) == (0, [])


@pytest.mark.parametrize("way", COMMANDS)
def test_the_server_imports_nothing_from_it(way, folder):
    command = [*COMMANDS[way], "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[3]
            reply = httpx.post(f"{url}/api/play/deal", json={}, trust_env=False, timeout=120)
        finally:
            server.terminate()
    assert (reply.status_code, list(folder.glob("*.ran"))) == (200, [])


def test_the_workers_of_a_python_program_import_nothing_from_it(folder, tmp_path_factory):
    program = tmp_path_factory.mktemp("programs") / "trial.py"
    program.write_text(
        'import cogsweeper\nif __name__ == "__main__":\n    cogsweeper.simulate("beginner", games=4, jobs=2)\n'
    )
    result = subprocess.run([sys.executable, program], cwd=folder, capture_output=True)
    assert (result.returncode, list(folder.glob("*.ran"))) == (0, [])
