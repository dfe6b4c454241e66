"""Whether a damaged screenshot ever gives a false certain move, and how many true ones caution holds back.

    python benchmarks/screenshot_damage.py [--pictures 2000] [--seed 1] [--strange-skins] [--keep FOLDER]
    python benchmarks/screenshot_damage.py FOLDER
    python benchmarks/screenshot_damage.py FOLDER --damage [--pictures 2000] [--seed 1] [--keep FOLDER]

A move is false if any route offers it as certain, and it is not certain in the real game, even if it would have been
lucky. The share that is offered counts the moves on squares in view that are still to be made.

With a FOLDER, its real screenshots are measured as they are. Its index.jsonl has a line for each, with its `file` and
true `rows`, and where they are known its `box`, whether it is `cropped`, and its `mines` or its `counter`. With
--damage, those that show a whole board take the place of the drawn ones.
"""

import argparse
import json
import random
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL import Image

import cogsweeper
from cogsweeper.board.position import Position

sys.path.append(str(Path(__file__).parent.parent / "tests" / "helpers"))

from certain_moves import moves_by_route, on_real_board, still_to_make, true_moves
from damaged_screens import DAMAGE, SIDES, Scene, damaged
from drawn_screens import file_of
from strange_skins import in_a_strange_skin

REPORT_EVERY = 200
"""A full run is long, so the figures so far are printed after every so many pictures."""


@dataclass(frozen=True)
class Tally:
    pictures: int = 0
    refused: int = 0
    with_false_moves: int = 0
    false_moves: int = 0
    certain: int = 0
    offered: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: count + getattr(other, name) for name, count in vars(self).items()})

    def __str__(self) -> str:
        share = self.offered / max(self.certain, 1)
        return (
            f"{self.pictures} pictures, {self.refused} refused; {self.false_moves} false certain moves in "
            f"{self.with_false_moves} pictures; {self.offered} of {self.certain} certain moves offered ({share:.1%})"
        )


def read(picture: bytes) -> Position | None:
    try:
        return cogsweeper.read_position(picture)
    except cogsweeper.InputError:
        return None


def judged(position: Position | None, rows: list[str], box: list[float] | None, certain: set, wanted: set) -> Tally:
    """How one reading fares, or a refusal. `wanted` are those of the `certain` moves that it should give."""
    if position is None:
        return Tally(pictures=1, refused=1, certain=len(wanted))
    box = box or position.screenshot.box
    routes = {route: on_real_board(moves, position, box, rows) for route, moves in moves_by_route(position).items()}
    false_moves = set().union(*routes.values()) - certain
    return Tally(
        pictures=1,
        with_false_moves=int(bool(false_moves)),
        false_moves=len(false_moves),
        certain=len(wanted),
        offered=len(wanted & routes["python"]),
    )


def measure_damaged(scene_of: Callable[[str, str], Scene], pictures: int, seed: int, keep: Path | None) -> None:
    """Prints how the readings of so many damaged screenshots fare. Bad ones are saved in `keep`.

    `scene_of` makes a picture from a kind of damage and a seed.
    """
    tallies: dict[str, Tally] = defaultdict(Tally)
    kinds = list(DAMAGE)
    for number in range(pictures):
        damage = kinds[number % len(kinds)]
        name = f"{seed}-{number}"
        scene = scene_of(damage, name)
        certain = true_moves(scene.rows, scene.total)
        left, top, right, bottom = scene.in_view
        to_make = still_to_make(certain, scene.rows)
        wanted = {((x, y), is_mine) for (x, y), is_mine in to_make if left <= x <= right - 1 and top <= y <= bottom - 1}
        tally = judged(read(file_of(scene.image, compress_level=1)), scene.rows, scene.box, certain, wanted)
        tallies[damage] += tally
        if tally.false_moves:
            print(f"  {name}, {scene.skin}, {damage}: {tally.false_moves} false certain moves", flush=True)
        if tally.false_moves and keep:
            keep.mkdir(parents=True, exist_ok=True)
            scene.image.save(keep / f"{name}.png")
        done = number + 1
        if done % REPORT_EVERY == 0 or done == pictures:
            print_tallies(tallies)


def print_tallies(tallies: dict[str, Tally]) -> None:
    for damage, tally in tallies.items():
        print(f"{damage.capitalize()}: {tally}")
    print(f"All: {sum(tallies.values(), Tally())}\n", flush=True)


def true_total(case: dict, position: Position | None) -> int | None:
    """The index's total. Failing that, the one that was read, sure or not, since it is all that is known."""
    if "mines" in case or case.get("cropped"):
        return case.get("mines")
    if case.get("counter_means", "").startswith("mines left"):
        return case["counter"] + "".join(case["rows"]).count("F")
    return position.total if position else None


def true_cut_sides(case: dict, position: Position | None) -> list[str]:
    """The index says only whether a board is cut off, so the sides are those at which the reader saw it cut."""
    seen_cut = list(position.cropped_sides) if position else []
    if not case.get("cropped", bool(seen_cut)):
        return []
    return seen_cut or SIDES


def cases_in(folder: Path) -> list[dict]:
    return [json.loads(line) for line in (folder / "index.jsonl").read_text(encoding="utf-8").splitlines()]


def whole_boards(folder: Path) -> list[Scene]:
    """The real screenshots in a folder that show a whole board, of which the reader finds the size.

    An index's boxes are too rough to cut a board just on a line of its grid, so each box is the one that was read.
    """
    scenes = []
    for case in cases_in(folder):
        rows = case["rows"]
        width, height = len(rows[0]), len(rows)
        position = read((folder / case["file"]).read_bytes())
        if position is None or true_cut_sides(case, position):
            continue
        lattice = position.screenshot.lattice
        if (lattice.columns, lattice.rows) == (width, height):
            image = Image.open(folder / case["file"]).convert("RGB")
            total = true_total(case, position)
            box = tuple(map(float, lattice.box))
            scenes.append(Scene(image, rows, total, case["file"], box, (0, 0, width, height)))
    return scenes


def one_damaged(scenes: list[Scene], damage: str, seed: str) -> Scene:
    rng = random.Random(f"{damage} {seed}")
    scene = rng.choice(scenes)
    for harm in DAMAGE[damage]:
        scene = harm(scene, rng)
    return scene


def measure_real(folder: Path) -> None:
    """Prints how the readings of the real screenshots in a folder fare."""
    tallies = []
    for case in cases_in(folder):
        rows = case["rows"]
        position = read((folder / case["file"]).read_bytes())
        certain = true_moves(rows, true_total(case, position), true_cut_sides(case, position))
        tally = judged(position, rows, case.get("box"), certain, still_to_make(certain, rows))
        tallies.append(tally)
        if tally.false_moves or tally.offered < tally.certain:
            print(f"  {case['file']}: {tally.offered} of {tally.certain} offered, {tally.false_moves} false")
    print(f"All: {sum(tallies, Tally())}")
    print(f"Those that were read: {sum((tally for tally in tallies if not tally.refused), Tally())}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--pictures", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--strange-skins", action="store_true", help="draw numbers as shapes that are made up")
    parser.add_argument("--damage", action="store_true", help="damage the real screenshots in the folder")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the pictures that give false moves there")
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    if args.folder and not args.damage:
        measure_real(args.folder)
        return
    if args.folder:
        scene_of = partial(one_damaged, whole_boards(args.folder))
    else:
        scene_of = in_a_strange_skin if args.strange_skins else damaged
    measure_damaged(scene_of, 2 if args.tiny else args.pictures, args.seed, args.keep)


if __name__ == "__main__":
    main()
