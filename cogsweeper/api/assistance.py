"""The assistant beside a stored game: marks, odds, a recommended square, hints and reasons. It sees no mines."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from cogsweeper.agent import hints
from cogsweeper.agent.advice import advise
from cogsweeper.api import positions
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.stored_games import StoredGame
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FirstProbe
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.language import Language
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.steps import Step

if TYPE_CHECKING:
    from cogsweeper.trace.answer import Answer

Engine = Literal["zero", "binary", "set", "complete"]
NothingToProve = Literal["over", "no_guess_start"]
"""The game has ended, or it is a no-guess game whose mines are laid only at its first probe."""
Situation = Literal[NothingToProve, "impossible", "safe", "first_probe", "guess", "needs_more_engines", "unproven"]
_FULL_HINT = 3


class AdviceRequest(PlainData):
    """What the assistant is asked to work out."""

    engines: frozenset[Engine] = frozenset({"zero", "binary", "set", "complete"})
    recommend: bool = True
    marks_only: bool = False
    """Leaves out the odds and any guess, which some variants take seconds to sample."""


class Query(PlainData):
    """Why of a `square`, or without one, a hint of this `grade`."""

    square: Word | None = None
    grade: Literal[1, 2, 3] = 1


class NextMove(NamedTuple):
    """What the assistant recommends, with the square and its proof where the situation has them."""

    situation: Situation
    square: str | None = None
    proof: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Advice:
    """All that the assistant has found in one position."""

    position: Position
    next_move: NextMove
    explanation: Explanation = field(default_factory=Explanation)
    has_odds: bool = False
    """False while the first probe is promised safe: wherever the mines end up, the square that is probed has none."""


class Response(NamedTuple):
    """The answer to a query, with the position that it is about."""

    position: Position
    answer: "Answer"
    clues: list[str]
    """The clues among the squares that the answer is about."""


def advice_for(stored: StoredGame, request: AdviceRequest, language: Language) -> Advice:
    """All that the chosen engines find in the game's position, and the one move to recommend."""
    game = stored.restored(language)
    if game.is_over:
        return Advice(game.position, NextMove("over"))
    if _awaits_no_guess_deal(stored, game):
        return Advice(game.position, NextMove("no_guess_start", _middle_square(game)))
    position = game.position
    promise = _promise(game)
    # Proving assumes that some layout fits, which is known only once the mines are laid.
    if request.marks_only and game.layout is not None:
        steps = prove(position, engines=frozenset(request.engines)).steps
        explanation = Explanation(steps=steps, language=language)
    else:
        explanation = advise(position, frozenset(request.engines), request.recommend, promise)
    return Advice(position, _next_move(position, explanation), explanation, has_odds=promise == "any")


def ask_about_game(stored: StoredGame, query: Query, language: Language) -> Response | NothingToProve:
    """The response to a query about the game's position, or else why there is none."""
    game = stored.restored(language)
    if game.is_over:
        return "over"
    if _awaits_no_guess_deal(stored, game):
        return "no_guess_start"
    return ask_about_position(game.position, query, _promise(game))


def ask_about_position(position: Position, query: Query, promise: FirstProbe = "any") -> Response:
    """The response to a query, by the complete reasoning."""
    if query.square is None:
        answer = positions.hint(position, query.grade, first_probe=promise)
    else:
        answer = positions.why(position, query.square, first_probe=promise)
    clue_names = {position.geometry.name(place) for place in position.clues}
    return Response(position, answer, [name for name in answer.squares if name in clue_names])


def _awaits_no_guess_deal(stored: StoredGame, game: Game) -> bool:
    """Whether this is a no-guess game whose mines have not been laid yet."""
    return stored.settings.no_guess and game.layout is None


def _middle_square(game: Game) -> str:
    row = game.level.height // 2
    column = game.level.width // 2
    return game.grid.name(row * game.level.width + column)


def _promise(game: Game) -> FirstProbe:
    """What the game guarantees of the next probe. Once the mines are laid, that is nothing."""
    return game.first_probe if game.layout is None else "any"


def _next_move(position: Position, explanation: Explanation) -> NextMove:
    """The safe square that is easiest to prove, or else the best guess, or else why there is neither."""
    if not explanation.consistent:
        return NextMove("impossible")
    if explanation.safe:
        easiest = hints.hint(position, explanation, _FULL_HINT)
        return NextMove("safe", easiest.squares[0], tuple(easiest.steps))
    if explanation.guess:
        is_untouched = len(position.covered) == len(position.geometry.squares)
        return NextMove("first_probe" if is_untouched else "guess", explanation.guess.square)
    odds = explanation.odds
    if odds is not None and odds.error is None:
        for name, chance in odds.squares.items():
            if chance == 0:
                return NextMove("needs_more_engines", name)
    return NextMove("unproven")
