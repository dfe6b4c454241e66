"""Auditing someone else's engine, in this process."""

from collections.abc import Callable, Iterable, Mapping, Sized
from functools import partial
from typing import Any, Protocol, cast, get_args

from cogsweeper.api.reading import options_of
from cogsweeper.audit.bot import Bot
from cogsweeper.board.names import coordinates, square_name
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.replays.logs import rules_of
from cogsweeper.game.levels import FirstProbe
from cogsweeper.game.log import Header, Move, MoveType, Outcome, WonBy
from cogsweeper.game.log_text import entry_of
from cogsweeper.progress import progress
from cogsweeper.rulebook.language import ENGLISH, LanguageName, load_language
from cogsweeper.rulebook.loader import Reference
from cogsweeper.trace.report import CheckReport


class EngineUnderTest(Protocol):
    """It may also have `layout()`, which gives each mine's (x, y) or name, and is called only once the game is over.

    For each other move that it takes, it has a method like `probe`; `flag` and `unflag` need return nothing.
    """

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
    takes: Iterable[MoveType] | None = None,
    won_by: WonBy | None = None,
    language: LanguageName | None = None,
) -> CheckReport:
    """Play an engine, check every report, and seek one cause for all its faults.

    Give a class or function that makes a new game, or an object with `reset()`. Any other object is played once. An
    engine has `width`, `height`, `mines` and `probe(x, y)`, which returns the squares that it uncovered, or the whole
    board as the player sees it. It may also have `layout()`, which gives each mine's `(x, y)` once a game is over.

    The bot uses the moves that the engine `takes`, and needs a method like `probe` for each; `flag` and `unflag` may
    return nothing. Given those or `won_by`, it also checks the engine's `result`, if that has one: `"won"`, `"lost"`,
    `"unfinished"` or None.
    """
    options = options_of(rules=rules, language=load_language(ENGLISH if language is None else language))
    words = options.rulebook().wording
    if not _is_factory(engine) and not hasattr(engine, "reset"):
        games = 1
    bot = Bot(partial(rules_of, options=options), explains=False, plays_on=True)
    moves = takes if takes is None or isinstance(takes, str) else list(takes)
    conduct = {"first_probe": first_probe, "flood": flood, "takes": moves, "won_by": won_by}
    with progress(words.say("bot.progress"), games) as advance:
        for number in range(1, games + 1):
            game = _new_game(engine)
            try:
                _play(bot, game, conduct)
            except InputError as error:
                raise error.within(f"the engine's game {number}") from None
            advance()
    faults = bot.finish()
    if faults:
        faults.notes.append(words.say("bot.how_lines_count"))
        return faults
    verdict = words.say("bot.no_fault_in_games", games=words.counted(games, "game"))
    return CheckReport(language=options.language, subject="several", verdict=verdict, complete=bot.is_complete)


def _is_factory(engine: object) -> bool:
    """Whether the caller gave a class or a function that makes games, as against a game itself."""
    return isinstance(engine, type) or not hasattr(engine, "probe")


def _new_game(engine: Any) -> EngineUnderTest:
    """A game that is ready to play: a new one from a factory, or else the engine itself, reset if it can be.

    Raises InputError if it lacks something that a game needs.
    """
    is_factory = _is_factory(engine)
    game: EngineUnderTest = engine() if is_factory and callable(engine) else engine
    for name in ("width", "height", "mines", "probe"):
        if not hasattr(game, name):
            raise InputError(f"the engine has no '{name}'; it needs width, height, mines and probe(x, y)")
    if not is_factory and hasattr(game, "reset"):
        game.reset()
    return game


def _play(bot: Bot, game: EngineUnderTest, conduct: dict[str, Any]) -> None:
    """Let the bot play one game to its end, by turning the engine's answers into the lines of a log.

    `conduct` holds the keys of the log's first line that say how the engine acts.
    """
    level = {"width": game.width, "height": game.height, "mines": game.mines}
    header = entry_of({"type": "game", **level, **conduct, "lockstep": True})
    assert isinstance(header, Header)
    for move_type in sorted(header.moves_taken):
        if not callable(getattr(game, move_type, None)):
            raise InputError(f"the engine is said to take '{move_type}', but it has no method {move_type}(x, y)")
    tells_result = bool(header.won_by or header.takes) and hasattr(game, "result")

    line = 1
    reply = bot.hear(header, line)
    while reply.move:
        line += 1
        reply = bot.hear(entry_of(_report_of(game, reply.move), header), line)
        if tells_result and _result_of(game) != "unfinished":
            break
    result = _result_of(game) if tells_result else bot.state
    bot.hear(entry_of({"type": "end", "result": result, "mines": _mines_of(game)}), line + 1)


def _report_of(game: EngineUnderTest, move: Move) -> dict[str, Any]:
    """Make a move in the game, and give the line of a log that reports it."""
    xy = coordinates(move.square)
    assert xy is not None
    shown = getattr(game, move.type)(*xy)
    if move.type in ("flag", "unflag") and (shown is None or isinstance(shown, bool)):
        shown = {}
    if shown is None:
        raise InputError(f"{move.type} returned nothing; it must return the board, or the squares that it uncovered")
    return {"type": move.type, "square": xy, "shown": _as_json(shown)}


def _result_of(game: Any) -> Outcome:
    """How the engine says that its game stands. Raises InputError if its `result` is none that a game can have."""
    result = game.result() if callable(game.result) else game.result
    for outcome in get_args(Outcome):
        if (result or "unfinished") == outcome:
            return cast(Outcome, outcome)
    raise InputError(f"result must be 'won', 'lost', 'unfinished' or None, but it is {quoted(result)}")


def _mines_of(game: EngineUnderTest) -> list[str | tuple[int, ...]] | None:
    """What the engine's `layout()` gives, as names or (x, y) pairs; None if it has no such method."""
    if not hasattr(game, "layout"):
        return None
    layout = game.layout()
    items = layout if isinstance(layout, Iterable) else [layout]
    mines: list[str | tuple[int, ...]] = []
    for item in items:
        if isinstance(item, str):
            mines.append(item)
        elif isinstance(item, Sized) and isinstance(item, Iterable) and len(item) == 2:
            mines.append(tuple(map(int, item)))
        else:
            raise InputError(f"layout() must give each mine's (x, y) or name, but it gave {quoted(item)}")
    return mines


def _as_json(shown: Any) -> Any:
    """What a move of the engine returned, as a log holds it: with squares by name, and lists for NumPy's arrays."""
    if isinstance(shown, Mapping):
        by_name = {}
        for square, value in shown.items():
            name = square if isinstance(square, str) else square_name(*square)
            by_name[name] = _as_json(value)
        return by_name
    return shown.tolist() if hasattr(shown, "tolist") else shown
