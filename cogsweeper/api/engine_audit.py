"""Auditing someone else's engine, in this process."""

from collections.abc import Callable, Iterable, Mapping, Sized
from functools import partial
from typing import Any, Protocol

from cogsweeper.api.reading import options_of
from cogsweeper.audit.bot import Bot
from cogsweeper.board.names import coordinates, square_name
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.replays.logs import rules_of
from cogsweeper.game.levels import FirstProbe
from cogsweeper.game.log_text import entry_of
from cogsweeper.progress import progress
from cogsweeper.rulebook.loader import Reference
from cogsweeper.trace.report import CheckReport


class EngineUnderTest(Protocol):
    """It may also have `layout()`, which gives each mine's (x, y) or name, and is called only once the game is over."""

    width: int
    height: int
    mines: int

    def probe(self, x: int, y: int) -> Any:
        """What the player now sees: the whole board as rows, or a mapping from (x, y) or a name to a number or "*"."""


def check_engine(
    engine: EngineUnderTest | Callable[[], EngineUnderTest],
    games: int = 20,
    *,
    rules: Reference | Iterable[Reference] = (),
    first_probe: FirstProbe = "safe",
    flood: bool = True,
) -> CheckReport:
    """Play an engine, check every report, and seek one cause for all its faults.

    Give a class or function that makes a new game, or an object with `reset()`. Any other object is played once.
    """
    is_maker = isinstance(engine, type) or not hasattr(engine, "probe")
    if not is_maker and not hasattr(engine, "reset"):
        games = 1
    bot = Bot(partial(rules_of, options=options_of(rules=rules)), explains=False, plays_on=True)
    with progress("Playing", games) as advance:
        for number in range(1, games + 1):
            game: Any = engine() if is_maker and callable(engine) else engine
            for name in ("width", "height", "mines", "probe"):
                if not hasattr(game, name):
                    raise InputError(f"the engine has no '{name}'; it needs width, height, mines and probe(x, y)")
            if not is_maker and hasattr(game, "reset"):
                game.reset()
            try:
                _play(bot, game, {"first_probe": first_probe, "flood": flood})
            except InputError as error:
                raise error.within(f"the engine's game {number}") from None
            advance()
    if faults := bot.finish():
        faults.notes.append("Lines count as in a log of each game: line 1 is its start, and line 2 its first probe.")
        return faults
    verdict = f"No fault was found in {counted(games, 'game')}."
    return CheckReport(subject="several", verdict=verdict, complete=bot.is_complete)


def _play(bot: Bot, game: Any, promises: dict[str, object]) -> None:
    header = {"type": "game", "width": game.width, "height": game.height, "mines": game.mines, **promises}
    line, reply = 1, bot.hear(entry_of(header), 1)
    while reply.probe and (place := coordinates(reply.probe.square)):
        line += 1
        report = {"type": "probe", "square": place, "shown": _as_json(game.probe(*place))}
        reply = bot.hear(entry_of(report, bot.header), line)
    mines = _mines_of(game) if hasattr(game, "layout") else None
    bot.hear(entry_of({"type": "end", "result": bot.state, "mines": mines}), line + 1)


def _mines_of(game: Any) -> list[Any]:
    layout = game.layout()
    mines = list(layout) if isinstance(layout, Iterable) else [layout]
    for mine in mines:
        if not isinstance(mine, str) and not (isinstance(mine, Sized) and len(mine) == 2):
            raise InputError(f"layout() must give each mine's (x, y) or name, but it gave {quoted(mine)}")
    return [mine if isinstance(mine, str) else tuple(map(int, mine)) for mine in mines]


def _as_json(shown: Any) -> Any:
    if isinstance(shown, Mapping):
        return {key if isinstance(key, str) else square_name(*key): _as_json(value) for key, value in shown.items()}
    if shown is None:
        raise InputError("probe returned nothing; it must return the board, or the squares that it uncovered")
    return shown.tolist() if hasattr(shown, "tolist") else shown
