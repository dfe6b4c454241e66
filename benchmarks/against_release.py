"""`explain` and `replay` beside another version of Cogsweeper, as ratios of CPU time.

    python benchmarks/against_release.py [OTHER_PYTHON] [--tiny]

OTHER_PYTHON is the interpreter of an environment in which the other version is installed. Without it, this version is
compared with itself, which shows the noise. Each command is a whole process. The two versions take turns, and the
quickest of several runs counts, since other work on the machine can only add time. It needs a Unix-like system.
"""

import argparse
import json
import statistics
import sys
import tempfile
from itertools import islice
from pathlib import Path

from review_speed import own_games
from whole_command import run

CASES = Path(__file__).parent.parent / "tests" / "cases" / "classic.jsonl"
SMALL_BOARD = "mines: 2\n#####\n12210\n"


def ratio(arguments: list[object], other_python: str, repeats: int) -> float:
    """This version's time for one command, divided by the other version's."""
    ours = []
    theirs = []
    for _ in range(repeats):
        ours.append(run(*arguments).seconds)
        theirs.append(run(*arguments, python=other_python).seconds)
    return min(ours) / min(theirs)


def expert_boards() -> list[bytes]:
    """The text of each expert position among the tests' cases."""
    cases = map(json.loads, CASES.read_text().splitlines())
    return [case["board"].encode() for case in cases if "mines: 99" in case["board"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other_python", nargs="?", default=sys.executable)
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    files_of_each = 1 if args.tiny else 10
    repeats = 1 if args.tiny else 5
    games = [log for _, log in islice(own_games(), files_of_each)]
    jobs = [
        ("explain", "a board of ten squares", [SMALL_BOARD.encode()] * files_of_each),
        ("explain", "an expert position", expert_boards()[:files_of_each]),
        ("replay", "an expert game", games),
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        for command, subject, files in jobs:
            ratios = []
            for content in files:
                path.write_bytes(content)
                ratios.append(ratio([command, path], args.other_python, repeats))
            spread = f"from {min(ratios):.2f} to {max(ratios):.2f} over {len(ratios)}"
            print(f"{command}, {subject}: {statistics.median(ratios):.2f} at the median, {spread}", flush=True)


if __name__ == "__main__":
    main()
