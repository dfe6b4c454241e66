"""Whether many games were dealt evenly, and whether their guesses lost as often as the odds say."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from cogsweeper.audit.checklist import Checklist, CheckValues
from cogsweeper.audit.fairness_statistics import LEVEL, Deal, Mask, correct, dealing_tests, guesses_test
from cogsweeper.audit.games import readable_part
from cogsweeper.audit.ledger import Ledger
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.english import counted, percent
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.game.log import GameLog, Move
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.report import CheckReport, Fairness, FairnessTest, amount

ENOUGH_GAMES = 30
"""With fewer, finding nothing says too little to be called a result."""


class Observed(NamedTuple):
    """What one game contributes."""

    deal: Deal | None
    guesses: list[tuple[float, bool]]
    is_played: bool
    is_completed_at_random: bool
    has_rules: bool


def check_fairness(games: Sequence[tuple[GameLog, Rulebook]]) -> CheckReport:
    """Test the games, each with its rules. Whether each is possible at all is for `check_game` to say."""
    observed = [observe(game, rules, seed) for seed, (game, rules) in enumerate(games)]
    return judge(observed, games[0][1] if games else CLASSIC)


def observe(game: GameLog, rules: Rulebook, seed: int) -> Observed:
    game, _ = readable_part(game, rules)
    ledger = Ledger(game.header, rules)
    guesses = list(_guesses(game, ledger))
    deal = None if rules.rules else _deal(game, ledger, random.Random(f"complete {seed}"))
    is_known = ledger.state == "won" or (game.end is not None and game.end.mines is not None)
    return Observed(deal, guesses, ledger.first is not None, deal is not None and not is_known, bool(rules.rules))


def judge(games: Sequence[Observed], rules: Rulebook = CLASSIC) -> CheckReport:
    checklist = Checklist(rules, None)
    if drawn := sum(game.is_completed_at_random for game in games):
        checklist.note(
            f"{counted(drawn, 'game')} gave no final layout. Each was completed at random from what it showed, "
            "which keeps the tests valid but makes a bias harder to see."
        )
    if ruled := sum(game.has_rules for game in games):
        checklist.note(f"Only the guesses were tested in {counted(ruled, 'game')} whose rules make a fair deal uneven.")
    tests = list(dealing_tests([game.deal for game in games if game.deal]))
    tests.append(guesses_test([guess for game in games for guess in game.guesses]))
    correct(tests)
    checklist.run("test", (_values(test) for test in tests if test.corrected_p is not None))
    fairness = _verdict(tests, sum(game.is_played for game in games), checklist.consistent)
    return CheckReport(
        consistent=checklist.consistent,
        subject="several",
        verdict=fairness.text,
        findings=checklist.findings,
        notes=checklist.notes,
        fairness=fairness,
    )


def _verdict(tests: list[FairnessTest], games: int, is_fair: bool) -> Fairness:
    made = sum(test.p is not None for test in tests)
    fairness = Fairness(verdict="no_bias_found", games=games, level=LEVEL, tests=tests)
    if not is_fair:
        fairness.verdict = "biased"
        fairness.text = (
            f"The game is at fault: these {counted(games, 'game')} are biased. "
            f"Fair games get this verdict at most {percent(LEVEL)} of the time."
        )
    elif games < ENOUGH_GAMES or not made:
        fairness.verdict = "too_few_games"
        advice = f"at least {ENOUGH_GAMES}, and a few hundred for a slight bias" if games < ENOUGH_GAMES else "more"
        fairness.text = f"Too few games to judge fairness: {games:,} showed no bias, but it takes {advice}."
    else:
        fairness.text = f"No bias was found in {counted(games, 'game')}, by {counted(made, 'test')}."
    return fairness


def _values(test: FairnessTest) -> CheckValues:
    p = test.corrected_p or 0.0
    return CheckValues(
        p=p,
        level=LEVEL,
        name=test.name,
        about=test.about,
        observed=amount(test.observed),
        expected=amount(test.expected),
        chance="under 1 in a billion" if p < 1e-9 else f"at most 1 in {int(float(f'{1 / p:.2g}')):,}",
    )


def _guesses(game: GameLog, ledger: Ledger) -> Iterator[tuple[float, bool]]:
    """Play the game into the ledger, giving each guess's exact risk and whether it hit a mine."""
    safe: set[int] = set()
    for line, move in game.entries:
        if not isinstance(move, Move):
            continue
        square, risk = ledger.grid.find(move.square), 0.0
        is_promised = ledger.first is None and game.header.first_probe != "any"
        is_open_question = ledger.state == "unfinished" and square not in safe and ledger.is_covered(square)
        if move.type == "probe" and is_open_question and not is_promised:
            risks = _exact_risks(_with_promise(ledger))
            safe.update(other for other, chance in risks.items() if chance == 0)
            risk = risks.get(square, 0.0)
        revealed = ledger.record(move, line).revealed
        if 0 < risk < 1 and square in revealed:
            yield risk, revealed[square] is Mark.MINE


def _with_promise(ledger: Ledger) -> Position:
    """The position, with the squares that the first probe's promise makes safe marked so."""
    return ledger.position.showing(dict.fromkeys(filter(ledger.is_covered, ledger.promised), Mark.BLANK))


def _exact_risks(position: Position) -> dict[int, float]:
    found = Assessment(position)
    if found.exact_odds:
        return dict(found.exact_odds.by_square)
    return dict.fromkeys(found.safe, 0.0) | dict.fromkeys(found.mines, 1.0)


def _deal(game: GameLog, ledger: Ledger, rng: random.Random) -> Deal | None:
    """The game's layout. Using only the games that give one would favour the layouts that are easy to win."""
    grid = ledger.grid
    if ledger.first is None:
        return None
    mines: frozenset[int] | None = None
    if game.end and game.end.mines is not None:
        mines = frozenset(map(grid.find, game.end.mines))
    else:
        from cogsweeper.solver.sampling.drawing import draw_layout

        with suppress(OverBudgetError):
            mines = draw_layout(problem_of(_with_promise(ledger)), rng)
    if not mines or mines & ledger.promised:
        return None
    return Deal(_mask(grid, mines), _mask(grid, set(grid.squares) - ledger.promised), grid.xy(ledger.first))


def _mask(grid: Grid, squares: Iterable[int]) -> Mask:
    mask = np.zeros(grid.size, dtype=np.bool_)
    mask[list(squares)] = True
    return mask.reshape(grid.height, grid.width)
