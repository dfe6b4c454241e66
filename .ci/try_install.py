"""Try the Cogsweeper that is installed for this Python, from a folder of its own. It needs only the standard library.

`python .ci/try_install.py compiled` fails unless every kernel is compiled, and `plain` unless none is. An installation
falls back on plain Python by itself, which a release must never do.
"""

import argparse
import importlib.util
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
COMMAND = shutil.which("cogsweeper", path=sysconfig.get_path("scripts"))
JOBS = (
    "explain screenshot.png --image answer.png",
    "explain beginner.txt --language zh",
    "rules test variants/l-shapes.yaml",
    "explain variants/l-shapes.txt",
    "check lost-game.jsonl",
    "replay lost-game.jsonl --html review.html",
)
# A chain deals this, in floating point, so it would show a compiler or a library that rounds in another way.
DEAL = "play --auto --rules pairs --level 9x9/12 --seed 700000001 --save dealt.jsonl"
DEALT_MINES = "D3 B4 D4 B5 G5 H5 A6 B6 E6 F6 G8 G9"


def run(line: str, folder: Path, given: bytes = b"") -> bytes:
    """The output of one command. Ends the program if it fails."""
    finished = subprocess.run([COMMAND, *line.split()], cwd=folder, input=given, capture_output=True)
    if finished.returncode != 0:
        sys.exit(f"cogsweeper {line} failed:\n{finished.stderr.decode(errors='replace')}")
    return finished.stdout


def require_build(build: str) -> None:
    """Ends the program unless each kernel is of this build."""
    for types in sorted((PROJECT / "cogsweeper" / "kernels").rglob("*.pxd")):
        name = ".".join(types.relative_to(PROJECT).with_suffix("").parts)
        is_plain = importlib.util.find_spec(name).origin.endswith(".py")
        if is_plain != (build == "plain"):
            sys.exit(f"{name} is not {build}")


def do_the_jobs(folder: Path) -> None:
    run("verify -", folder, given=run("explain guess.txt --json", folder))
    for job in JOBS:
        run(job, folder)
    run(DEAL, folder)
    last_line = (folder / "dealt.jsonl").read_text(encoding="utf-8").splitlines()[-1]
    if " ".join(json.loads(last_line)["mines"]) != DEALT_MINES:
        sys.exit(f"a seed dealt other mines than it does elsewhere: {last_line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", choices=("compiled", "plain"))
    build = parser.parse_args().build
    if COMMAND is None:
        sys.exit("Cogsweeper is not installed for this Python")
    require_build(build)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(PROJECT / "examples", Path(temporary, "examples")))
        do_the_jobs(folder)
        version = run("--version", folder).decode().strip()
    print(f"{version} works on Python {sys.version.split()[0]}")


if __name__ == "__main__":
    main()
