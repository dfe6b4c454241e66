"""Screenshots: the time and memory to explain one, or how many in a folder are read exactly, beside ms-toollib.

    python benchmarks/screenshots.py
    python benchmarks/screenshots.py FOLDER [--weights FILE] [--peer params.onnx]

FOLDER's index.jsonl has a line for each picture, with its `file` and its true `rows`. Timing needs a Unix-like system.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from cogsweeper.board.doubts import doubted_sides, doubted_squares
from cogsweeper.board.names import square_name
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import ReadOptions
from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.reader import read_picture

TESTS = Path(__file__).parent.parent / "tests"
# It runs in a process of its own, since it can abort the interpreter.
PEER = """
import json, sys, ms_toollib
from PIL import Image
image = Image.open(sys.argv[1]).convert("RGB")
pixels = list(image.convert("RGBA").tobytes("raw", "BGRA"))
print(json.dumps(ms_toollib.obr_board(pixels, image.height, image.width)))
"""


def time_screens(runs: int, is_tiny: bool) -> None:
    """Prints the CPU time and memory of `explain` on drawn screenshots of an expert board."""
    sys.path.append(str(TESTS / "helpers"))
    from drawn_screens import screen

    cases = map(json.loads, (TESTS / "cases" / "classic.jsonl").read_text().splitlines())
    expert = next(case["board"] for case in cases if "mines: 99" in case["board"]).split()[2:]
    upright = ["".join(column) for column in zip(*expert, strict=True)]
    screens = {"A phone, 1170x2532": (upright, "dark", 66, (1170, 2532))}
    if not is_tiny:
        screens["A desktop, 3840x2160"] = (expert, "bevel", 48, (3840, 2160))
        screens["The same with 16-pixel squares"] = (expert, "bevel", 16, (3840, 2160))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "screen.png")
        for name, (rows, skin, side, size) in screens.items():
            screen(rows, skin, side, "99", size)[0].save(path)
            seconds = []
            megabytes = []
            for _ in range(runs):
                command = [sys.executable, "-m", "cogsweeper", "explain", str(path), "--json"]
                child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
                is_exact = json.load(child.stdout)["position"]["rows"] == rows
                usage = os.wait4(child.pid, 0)[2]
                seconds.append(usage.ru_utime + usage.ru_stime)
                megabytes.append(usage.ru_maxrss / 1024)
            verdict = "read exactly" if is_exact else "MISREAD"
            print(f"{name}: {statistics.median(seconds):.2f} s of CPU, {max(megabytes):.0f} MB, {verdict}")


def outcome(path: Path, rows: list[str]) -> tuple[str, int]:
    """How the reading went, and how many squares it was unsure of."""
    try:
        position = read_picture(path.read_bytes(), ReadOptions()).content
    except InputError:
        return "refused", 0
    read = position.lines()
    unsure = set(position.geometry.names(doubted_squares(position)))
    if read == rows:
        return "exact", len(unsure)
    if (len(read), len(read[0])) != (len(rows), len(rows[0])):
        return "wrong size, marked unsure" if doubted_sides(position) else "WRONG SIZE, NOT MARKED", len(unsure)
    wrong = {square_name(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if read[y][x] != cell}
    return "misread, each square marked unsure" if wrong <= unsure else "MISREAD, NOT ALL MARKED", len(unsure)


def peer_outcome(path: Path, rows: list[str], model: Path) -> str:
    """Whether ms-toollib's reading is `exact` or `wrong`, or it `failed`.

    It does not tell flags or mines from covered squares, so those are not held against it.
    """
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(model, Path(folder, "params.onnx"))
        try:
            run = subprocess.run(
                [sys.executable, "-c", PEER, path.resolve()], cwd=folder, capture_output=True, timeout=600
            )
            read = json.loads(run.stdout.splitlines()[-1]) if run.returncode == 0 else None
        except subprocess.TimeoutExpired:
            read = None
    if read is None:
        return "failed"
    wanted = [[int(cell) if cell.isdigit() else None for cell in row] for row in rows]
    numbers = [[cell if 0 <= cell <= 8 else None for cell in row] for row in read]
    return "exact" if numbers == wanted else "wrong"


def measure(folder: Path, peer_model: Path | None) -> None:
    """Prints how many of a folder's screenshots are read exactly, and with a model, how many ms-toollib reads."""
    cases = [json.loads(line) for line in (folder / "index.jsonl").read_text().splitlines()]
    ours: Counter[str] = Counter()
    doubted = 0
    for case in cases:
        result, unsure = outcome(folder / case["file"], case["rows"])
        ours[result] += 1
        doubted += result == "exact" and unsure > 0
        if result != "exact" or unsure:
            print(f"  {case['file']}: {result}; {unsure} unsure")
    print(f"Cogsweeper, of {len(cases)}: {dict(ours.most_common())}; {doubted} of the exact have unsure squares")
    if peer_model:
        theirs = Counter(peer_outcome(folder / case["file"], case["rows"], peer_model) for case in cases)
        print(f"ms-toollib: {dict(theirs)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--weights", type=Path, default=networks.WEIGHTS, help="other networks than the package's")
    parser.add_argument("--peer", type=Path, metavar="MODEL", help="measure ms-toollib too; its source has the model")
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    networks.WEIGHTS = args.weights
    if args.folder:
        measure(args.folder, args.peer)
    else:
        time_screens(1 if args.tiny else 3, args.tiny)


if __name__ == "__main__":
    main()
