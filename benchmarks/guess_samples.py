"""Print guesses drawn at random from real play, each with its board: python benchmarks/guess_samples.py

They are for a reader who is given only the board and the words, and rates each reason. The agent plays whole games,
so each kind of guess comes up about as often as it does in play. The first probe, which is always the same, is left
out, and an opening position that recurs is drawn at most once.
"""

import argparse
import random
from collections.abc import Iterator

from cogsweeper.agent.autoplay import autoplay
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS, Level
from cogsweeper.rulebook.language import load_language
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.guess import Guess

GUESSES_PLAYED_FOR_EACH_SHOWN = 3


def guesses_in_play(level: Level, rules: Rulebook, chance: random.Random) -> Iterator[tuple[Position, Guess]]:
    """Game after game, each guess with its position, in which every proven mine is shown. No position comes twice."""
    seen = set()
    while True:
        for turn in autoplay(Game(level, rules, chance.getrandbits(32)), explains=False):
            if not (turn.guess and turn.position.clues):
                continue
            position = turn.position.showing(dict.fromkeys(turn.flag, Mark.MINE))
            if position.cells not in seen:
                seen.add(position.cells)
                yield position, turn.guess


def drawn(position: Position, level: Level) -> str:
    """The board under its column letters and beside its row numbers."""
    letters = [position.geometry.name(column).removesuffix("1") for column in range(level.width)]
    lines = ["  " + "".join(f"{letter:>3}" for letter in letters)]
    for row in range(level.height):
        cells = position.cells[row * level.width : (row + 1) * level.width]
        lines.append(f"{row + 1:>2}" + "".join(f"{cell!s:>3}" for cell in cells))
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guesses", type=int, default=25, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--level", choices=list(LEVELS), default="expert")
    parser.add_argument("--language", default="en")
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    args = parser.parse_args()
    count = 1 if args.tiny else args.guesses
    level = LEVELS[args.level]
    chance = random.Random(args.seed)
    in_play = guesses_in_play(level, load_rules([], language=load_language(args.language)), chance)
    played = [next(in_play) for _ in range(GUESSES_PLAYED_FOR_EACH_SHOWN * count)]
    print(f"{Mark.COVERED} is a covered square, and {Mark.MINE} a proven mine.")
    for number, (position, guess) in enumerate(chance.sample(played, count), start=1):
        left = level.mines - len(position.given_mines)
        print(f"\nGuess {number}, with {left} mines left\n{drawn(position, level)}\n{guess.text}")


if __name__ == "__main__":
    main()
