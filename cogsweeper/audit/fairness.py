"""Whether many games were dealt evenly, and whether their guesses lost as often as the odds say."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cogsweeper.audit.checklist import Checklist, CheckValues
from cogsweeper.audit.deals import Deal, Mask
from cogsweeper.audit.fairness_statistics import LEVEL, GuessOutcome, apply_holm_correction, guesses_test, placed_tests
from cogsweeper.audit.games import readable_part
from cogsweeper.audit.reported_game import ReportedGame
from cogsweeper.audit.uneven_places import locate_bias
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.game.log import GameLog, Move
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.wording import Wording
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.report import CheckReport, Fairness, FairnessTest, amount

ENOUGH_GAMES = 30
"""With fewer, finding nothing says too little to be called a result."""
_ONE_IN_A_BILLION = 1e-9


class Observed(NamedTuple):
    """What one game contributes to the tests of fairness."""

    deal: Deal | None
    """None if its layout cannot be tested."""
    guesses: list[GuessOutcome]
    is_played: bool
    """Whether it got as far as a first probe."""
    is_completed_at_random: bool
    """Whether its layout was unknown, so that `deal` is a random one that fits what it showed."""
    has_rules: bool
    """Whether a variant restricts its layouts, so that even a fair deal is uneven."""


def check_fairness(games: Sequence[tuple[GameLog, Rulebook]]) -> CheckReport:
    """Test the games, each with its rules, for bias. Whether each is possible at all is for `check_game` to say."""
    observed = [observe(log, rules, seed) for seed, (log, rules) in enumerate(games)]
    rules_of_first_game = games[0][1] if games else CLASSIC
    return judge(observed, rules_of_first_game)


def observe(log: GameLog, rules: Rulebook, seed: int) -> Observed:
    """Take from one game its layout and its guesses. `seed` is for completing a layout that the game does not give."""
    log, _ = readable_part(log, rules)
    game = ReportedGame(log.header, rules)
    guesses = _replay_and_list_guesses(log, game)
    has_rules = bool(rules.rules)
    deal = None if has_rules else _deal_of(log, game, random.Random(f"complete {seed}"))
    gives_layout = log.end is not None and log.end.mines is not None
    is_layout_known = gives_layout or game.safe_squares_left <= 0
    return Observed(
        deal=deal,
        guesses=guesses,
        is_played=game.first_probe is not None,
        is_completed_at_random=deal is not None and not is_layout_known,
        has_rules=has_rules,
    )


def judge(games: Sequence[Observed], rules: Rulebook = CLASSIC) -> CheckReport:
    """Run every test of fairness on these games. The checks of `rules` say which results count as bias."""
    words = rules.wording
    deals = [game.deal for game in games if game.deal]
    of_the_deal = placed_tests(deals, words)
    tests = [test for test, _ in of_the_deal]
    tests.append(guesses_test([guess for game in games for guess in game.guesses], words))
    apply_holm_correction(tests)
    tests += locate_bias(of_the_deal, deals, words)

    checklist = Checklist(rules, None)
    to_judge = [test for test in tests if test.corrected_p is not None and not test.is_side_effect]
    checklist.run("test", (_test_values(test, words) for test in to_judge))
    fairness = _verdict(tests, sum(game.is_played for game in games), checklist.consistent, words)
    return CheckReport(
        language=rules.language,
        consistent=checklist.consistent,
        subject="several",
        verdict=fairness.text,
        findings=checklist.findings,
        notes=_caveats(games, words) + checklist.notes,
        fairness=fairness,
    )


def _caveats(games: Sequence[Observed], words: Wording) -> list[str]:
    """Notes on the games that could be tested only in part: those with no known layout, and those under a variant."""
    notes = []
    completed_at_random = sum(game.is_completed_at_random for game in games)
    if completed_at_random:
        notes.append(words.say("fairness.completed_at_random", games=words.counted(completed_at_random, "game")))
    with_rules = sum(game.has_rules for game in games)
    if with_rules:
        notes.append(words.say("fairness.only_guesses", games=words.counted(with_rules, "game")))
    return notes


def _verdict(tests: list[FairnessTest], games: int, is_fair: bool, words: Wording) -> Fairness:
    """The conclusion from these tests of so many games: biased, no bias found, or too few games to tell."""
    tests_made = sum(test.p is not None for test in tests)
    fairness = Fairness(verdict="too_few_games", games=games, level=LEVEL, tests=tests)
    if not is_fair:
        fairness.verdict = "biased"
        # A script that plays a game in order to test it can often see the mines, and then its guesses never fail.
        failed = {test.name for test in tests if test.corrected_p is not None and test.corrected_p <= LEVEL}
        key = "fairness.biased_guesses" if failed == {"guesses"} else "fairness.biased"
        fairness.text = words.say(key, games=words.counted(games, "game"), level=words.percent(LEVEL))
    elif games < ENOUGH_GAMES:
        fairness.text = words.say("fairness.too_few", count=words.digits(games), enough=ENOUGH_GAMES)
    elif not tests_made:
        fairness.text = words.say("fairness.too_few_for_any_test", count=words.digits(games))
    else:
        fairness.verdict = "no_bias_found"
        fairness.text = words.plural("fairness.no_bias", tests_made, games=words.counted(games, "game"))
    return fairness


def _test_values(test: FairnessTest, words: Wording) -> CheckValues:
    """What a check in a rule file may ask about the result of one test of fairness."""
    p = test.corrected_p or 0.0
    return CheckValues(
        p=p,
        level=LEVEL,
        name=test.name,
        about=test.about,
        band=test.band or "",
        observed=amount(test.observed, words),
        expected=amount(test.expected, words),
        chance=_p_value_in_words(p, words),
    )


def _p_value_in_words(p: float, words: Wording) -> str:
    """`at most 1 in 4,300`, to two significant figures; or `under 1 in a billion`."""
    if p < _ONE_IN_A_BILLION:
        return words.say("fairness.chance.tiny")
    one_in = int(float(f"{1 / p:.2g}"))
    return words.say("fairness.chance.one_in", count=words.digits(one_in))


def _replay_and_list_guesses(log: GameLog, game: ReportedGame) -> list[GuessOutcome]:
    """Record each move of the log in `game`, and return the probes that were guesses, with their risks and outcomes."""
    guesses = []
    proven_safe: set[int] = set()
    for line, move in log.entries:
        if not isinstance(move, Move):
            continue
        square = game.grid.find(move.square)
        risk = 0.0
        if move.type == "probe" and square not in proven_safe and _could_lose_by_probing(game, square):
            risks = _exact_risks(_position_with_promise(game))
            proven_safe.update(other for other, chance in risks.items() if chance == 0)
            risk = risks.get(square, 0.0)
        revealed = game.record(move, line).revealed
        if 0 < risk < 1 and square in revealed:
            guesses.append(GuessOutcome(risk, hit_a_mine=revealed[square] is Mark.MINE))
    return guesses


def _could_lose_by_probing(game: ReportedGame, square: int) -> bool:
    """Whether the game is still on, the square is covered, and this is not a first probe that is promised safe."""
    is_promised_safe = game.first_probe is None and game.header.first_probe != "any"
    return game.state == "unfinished" and game.is_covered(square) and not is_promised_safe


def _position_with_promise(game: ReportedGame) -> Position:
    """The game's position, with the covered squares that the first probe's promise makes safe marked as safe."""
    covered_but_safe = [square for square in game.promised_safe if game.is_covered(square)]
    return game.position.showing(dict.fromkeys(covered_but_safe, Mark.BLANK))


def _exact_risks(position: Position) -> dict[int, float]:
    """Each covered square's exact chance of a mine. If the odds cannot be counted, only the certain squares'."""
    found = Assessment(position)
    if found.exact_odds:
        return dict(found.exact_odds.by_square)
    return dict.fromkeys(found.safe, 0.0) | dict.fromkeys(found.mines, 1.0)


def _deal_of(log: GameLog, game: ReportedGame, rng: random.Random) -> Deal | None:
    """The layout of a game that has been replayed. None if it never started, has no layout, or broke its promise."""
    if game.first_probe is None:
        return None
    mines = _given_or_random_mines(log, game, rng)
    if not mines or mines & game.promised_safe:
        return None
    grid = game.grid
    eligible = set(grid.squares) - game.promised_safe
    return Deal(_mask(grid, mines), _mask(grid, eligible), grid.xy(game.first_probe))


def _given_or_random_mines(log: GameLog, game: ReportedGame, rng: random.Random) -> frozenset[int] | None:
    """The mines that the log ends with, or else a random layout that fits all that it showed; None if none is found.

    Using only the games whose layout is known would favour the layouts that are easy to win.
    """
    if log.end and log.end.mines is not None:
        return frozenset(map(game.grid.find, log.end.mines))
    from cogsweeper.solver.sampling.drawing import draw_layout

    try:
        return draw_layout(problem_of(_position_with_promise(game)), rng)
    except OverBudgetError:
        return None


def _mask(grid: Grid, squares: Iterable[int]) -> Mask:
    """The grid as an array of rows that is True on these squares."""
    mask = np.zeros(grid.size, dtype=np.bool_)
    mask[list(squares)] = True
    return mask.reshape(grid.height, grid.width)
