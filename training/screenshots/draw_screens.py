"""Draws whole screenshots in chosen families of fonts and skins, for benchmarks/screenshots.py to measure.

    python training/screenshots/draw_screens.py FOLDER SCREENS --families rounded square glossy round

FOLDER is the one that train.py uses.
"""

import argparse
import json
import random
from pathlib import Path

import fonts
import skins
from scenes import damaged, game_rows, scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", type=Path)
    parser.add_argument("--families", nargs="+", default=[*fonts.FAMILIES, *skins.FAMILIES])
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    index = []
    fonts.fetch(args.folder / "fonts")
    shelf = fonts.Fonts(args.folder / "fonts", [each for each in fonts.FAMILIES if each in args.families])
    args.screens.mkdir(parents=True, exist_ok=True)
    for number in range(args.count):
        skin = skins.any_skin(
            rng, shelf, [each for each in skins.FAMILIES if each in args.families], rng.randint(16, 44)
        )
        rows = game_rows(rng, rng.randint(8, 24), rng.randint(8, 16))
        width, height = len(rows[0]) * skin.width, len(rows) * skin.height
        left, top, right, bottom = (round(skin.height * rng.uniform(0.5, 6)) for _ in range(4))
        image = scene(rng, skin, rows, (left + width + right, top + height + bottom), (left, top))
        name = f"{number}-{skin.family}.png"
        damaged(rng, image, skin.height).save(args.screens / name, compress_level=1)
        index.append({"file": name, "rows": rows, "box": [left, top, left + width, top + height], "cropped": False})
    (args.screens / "index.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in index))


if __name__ == "__main__":
    main()
