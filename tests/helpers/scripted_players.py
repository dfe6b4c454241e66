"""Players with a known habit, whose logs a coach must see through."""

import random

from cogsweeper.board.cells import Mark
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.proof.prover import prove
from cogsweeper.solver.assessment import Assessment


def game_blind_to(pattern, seed):
    """Makes every deduction but those that need the pattern, and then takes the least risk that is not nil."""
    game, rng, clock = Game(Level(10, 10, 16), seed=seed, first_probe="zero"), random.Random(seed), 0.0
    game.apply("probe", rng.randrange(game.grid.size), clock)
    while not game.is_over:
        position = game.position.showing(dict.fromkeys(game.position.flags, Mark.MINE))
        unseen, moves = set(), []
        for step in prove(position).steps:
            if (step.pattern or "").removesuffix("R") == pattern or unseen.intersection(step.after):
                unseen.add(step.id)
            else:
                moves += [*(("flag", name) for name in step.mines), *(("probe", name) for name in step.safe)]
        if not moves:
            odds = Assessment(position).odds.by_square
            guess = min(odds, key=lambda square: (odds[square] in (0, 1), odds[square]))
            moves = [("probe", game.grid.name(guess))]
        for kind, name in moves:
            clock += rng.uniform(0.2, 1.0)
            game.apply(kind, game.grid.find(name), round(clock, 2))
    return game


def write_games(folder, games):
    folder.mkdir(exist_ok=True)
    for number, game in enumerate(games, 1):
        (folder / f"game-{number}.jsonl").write_text(game.log().text())
    return folder
