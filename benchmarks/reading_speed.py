"""CPU time to read a large board in each form of text, and to explain puzzles to their end as `check --no-guess` does.

python benchmarks/reading_speed.py [--tiny] [LEVEL...]
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path

from cogsweeper import read_position
from cogsweeper.formats.read_any import layout_in, read_data
from cogsweeper.puzzles.solvable import check_no_guess

ROOT = Path(__file__).parents[1]


def large_boards(side: int) -> Iterator[tuple[str, str]]:
    """Yields one square board in each form of text, after the name of that form."""
    row = "0" * (side // 2 - 1) + "1" + "#" * (side // 2)
    yield "board text", f"mines: {side}\n" + f"{row}\n" * side
    yield "CSV", f"{','.join(row)}\n" * side
    yield ". and x", f"{row.replace('0', '.').replace('#', 'x')}\n" * side
    yield "integer array", json.dumps([[10 if cell == "#" else int(cell) for cell in row]] * side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path, help="more levels to explain")
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    side = 20 if args.tiny else 1000
    for form, text in large_boards(side):
        start = time.process_time()
        read_position(text)
        print(f"{side}x{side} as {form}: read in {time.process_time() - start:.2f} s")
    mosaics = (ROOT / "tests" / "cases" / "mosaic.jsonl").read_text().splitlines()
    mosaic = json.loads(mosaics[0 if args.tiny else -1])["id"]
    levels = {f"Mosaic {mosaic.partition(':')[0]}": mosaic.encode()}
    for path in args.levels:
        levels[path.name] = path.read_bytes()
    for name, data in levels.items():
        start = time.process_time()
        layout = layout_in(read_data(data, name))
        assert layout is not None
        report = check_no_guess(layout)
        outcome = "finished" if report.no_guess else "stuck"
        steps = len(report.steps)
        print(f"{name}: {outcome} after {steps} steps, in {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
