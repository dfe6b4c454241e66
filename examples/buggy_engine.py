"""A small Minesweeper engine with bugs that can be switched on, played and audited by `cogsweeper bot`.

    python examples/buggy_engine.py --bug wrap-rows

It imports nothing from Cogsweeper: the two talk in JSON Lines, as an engine in any language would.
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterator, Sequence
from typing import Any

Square = tuple[int, int]
Line = dict[str, Any]
BOT = (sys.executable, "-m", "cogsweeper", "bot")
BUGS = {
    "wrap-rows": "neighbours are taken by flat index",
    "torus": "coordinates are taken modulo the size",
    "no-diagonals": "only the four sides are neighbours",
    "transposed": "numbers are stored as [x][y] and read as [y][x]",
    "skips-first-edges": "a bound reads > 0 for >= 0",
    "skips-last-edges": "a bound reads < size - 1 for < size",
    "fewer-mines": "two mines may land on one square",
    "more-mines": "the dealing loop runs once too often",
    "changed-number": "now and then an old number is redrawn one too high",
    "covered-again": "now and then an old number is redrawn as covered",
    "safe-square-exploded": "now and then a safe square explodes",
    "dud-mine": "mines never explode",
    "short-flood": "floods do not go diagonally",
    "overreaching-flood": "floods also spread from a 1",
    "fatal-first-probe": "mines are dealt before the first probe",
    "early-win": "the win is called one square early",
    "moved-mine": "the final layout has one mine moved",
    "row-and-column": "the first probe's whole row and column are kept clear",
}
GLITCH_CHANCE = 0.05


def name(square: Square) -> str:
    """The name of the square at (x, y), as in a spreadsheet: (0, 0) is A1."""
    column = square[0] + 1
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{square[1] + 1}"


class Engine:
    """One game, which behaves rightly but for its `bug`, a name from BUGS. Its methods return the lines of a log."""

    def __init__(self, width: int = 9, height: int = 9, total: int = 10, seed: int = 0, bug: str | None = None) -> None:
        self.width = width
        self.height = height
        self.total = total
        self.bug = bug
        self.random = random.Random(seed)
        self.squares = {name((x, y)): (x, y) for y in range(height) for x in range(width)}
        self.mines: set[Square] = set()
        self.uncovered: dict[Square, int] = {}
        self.result = "unfinished"

    def header(self) -> Line:
        size = {"width": self.width, "height": self.height, "mines": self.total}
        return {"type": "game", "format": 1, **size, "rules": [], "first_probe": "safe", "flood": True}

    def probe(self, target: str) -> Line:
        """Uncovers the square with this name, and returns the report of what that showed."""
        square = self.squares[target]
        if not self.uncovered:
            self.deal(square)
        earlier = list(self.uncovered)
        shown: Line = {target: "*"} if self.glitches("safe-square-exploded") else self.flood(square)
        if "*" in shown.values():
            self.result = "lost"
        elif len(self.squares) - len(self.uncovered) <= len(self.mines) + (self.bug == "early-win"):
            self.result = "won"
        if self.glitches("changed-number") and earlier:
            shown[name(earlier[0])] = self.uncovered[earlier[0]] + 1
        if self.glitches("covered-again") and earlier:
            shown[name(earlier[0])] = "#"
        return {"type": "probe", "square": target, "shown": shown}

    def end(self) -> Line:
        """The closing line, with the result and the mines."""
        mines = sorted(self.mines)
        if self.bug == "moved-mine":
            mines[0] = self.random.choice([each for each in self.squares.values() if each not in self.mines])
        return {"type": "end", "result": self.result, "mines": [name(mine) for mine in mines]}

    def deal(self, first: Square) -> None:
        """Lays the mines, once the `first` probe is known."""
        room = [each for each in self.squares.values() if each != first or self.bug == "fatal-first-probe"]
        if self.bug == "row-and-column":
            room = [(x, y) for x, y in room if x != first[0] and y != first[1]]
        pick = self.random.choices if self.bug == "fewer-mines" else self.random.sample
        self.mines = set(pick(room, k=self.total + (self.bug == "more-mines")))

    def neighbours(self, square: Square) -> Iterator[Square]:
        """Yields the squares that this engine takes to lie round a square."""
        # With one of these bugs, the bounds check leaves out the first or the last row and column.
        low = int(self.bug == "skips-first-edges")
        short = int(self.bug == "skips-last-edges")
        for dx, dy in ((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy):
            x, y = square[0] + dx, square[1] + dy
            if self.bug == "wrap-rows":
                y, x = divmod(y * self.width + x, self.width)
            if self.bug == "torus":
                x, y = x % self.width, y % self.height
            is_on_board = low <= x < self.width - short and low <= y < self.height - short
            if is_on_board and not (self.bug == "no-diagonals" and dx and dy):
                yield x, y

    def number(self, square: Square) -> int:
        centre = (square[1], square[0]) if self.bug == "transposed" else square
        return sum(each in self.mines for each in self.neighbours(centre))

    def flood(self, start: Square) -> Line:
        """Uncovers a square, and goes on round each 0. Returns what each square showed, by name."""
        shown: Line = {}
        waiting = [start]
        for square in waiting:
            if square in self.mines and self.bug != "dud-mine":
                shown[name(square)] = "*"
            elif square not in self.uncovered:
                shown[name(square)] = self.uncovered[square] = self.number(square)
                if self.uncovered[square] == 0:
                    waiting += [each for each in self.neighbours(square) if not self.skips(square, each)]
                elif self.bug == "overreaching-flood" and self.uncovered[square] == 1:
                    waiting += [each for each in self.neighbours(square) if each not in self.mines]
        return shown

    def skips(self, zero: Square, neighbour: Square) -> bool:
        """Whether a flood fails to spread from a 0 to this neighbour, as it does diagonally under `short-flood`."""
        return self.bug == "short-flood" and zero[0] != neighbour[0] and zero[1] != neighbour[1]

    def glitches(self, bug: str) -> bool:
        """Whether this occasional bug is switched on and strikes now. It never strikes at the first probe."""
        return self.bug == bug and bool(self.uncovered) and self.random.random() < GLITCH_CHANCE

    def looks_over(self) -> bool:
        """Whether the bot will take the game as over, and so stay silent: it goes by the total in the header."""
        return self.result != "unfinished" or len(self.squares) - len(self.uncovered) <= self.total


def audit(engines: Sequence[Engine], options: Sequence[str] = ("--quiet",)) -> Line | None:
    """Let the bot play each engine in turn. Returns its error line, or None if it found no fault."""
    with subprocess.Popen([*BOT, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as bot:
        assert bot.stdin and bot.stdout
        try:
            for engine in engines:
                line = engine.header()
                while True:
                    bot.stdin.write(json.dumps(line).encode() + b"\n")
                    if engine.looks_over():
                        break
                    text = bot.stdout.readline()
                    answer = json.loads(text or "{}")
                    if answer.get("type") != "probe":
                        return _error(text)
                    line = engine.probe(answer["square"])
                bot.stdin.write(json.dumps(engine.end()).encode() + b"\n")
        except OSError:
            pass  # The bot has stopped listening, and its last line says why.
        rest = bot.communicate()[0].splitlines()
    if bot.returncode == 0:
        return None
    return _error(rest[-1] if rest else b"")


def _error(text: bytes) -> Line:
    """The bot's line of type `error`, parsed. Raises RuntimeError if the bot stopped without one."""
    if b'"error"' not in text:
        raise RuntimeError("the bot could not read a line; its message is on standard error")
    error: Line = json.loads(text)
    return error


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Let the bot play an engine with a bug.",
        epilog="bugs:\n" + "\n".join(f"  {bug:<21} {what}" for bug, what in BUGS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--bug", choices=BUGS, metavar="NAME")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", metavar="FILE", help="add the games to this log, for `cogsweeper check`")
    parser.add_argument("--play-on", action="store_true", help="go on after a fault, to narrow down its cause")
    args = parser.parse_args()
    engines = [Engine(seed=args.seed + game, bug=args.bug) for game in range(args.games)]
    options = ["--quiet", "--play-on"] if args.play_on else ["--quiet"]
    error = audit(engines, [*options, "--save", args.save] if args.save else options)
    if error is None:
        print(f"No fault in {args.games} games.")
        return 0
    for finding in error["findings"][:5]:
        print(f"Line {finding['line']}: {finding['text']}")
    print(f"Causes that fit: {', '.join(error['causes']) or 'none'}")
    return 1


if __name__ == "__main__":
    sys.exit(main())
