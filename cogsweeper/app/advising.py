"""The assistant: marks, odds, a recommended square, hints and reasons. It sees only the position."""

from cogsweeper.agent.advice import advise
from cogsweeper.agent.hints import hint
from cogsweeper.api import positions
from cogsweeper.app.messages import Action, AdviceRequest, NewGame, Question, Reply, Request
from cogsweeper.app.playing import AboutGame, act, deal
from cogsweeper.app.rendering import render
from cogsweeper.app.saved_games import SavedGame
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FirstProbe
from cogsweeper.pages.overlay import Overlay
from cogsweeper.pages.passages import Passage, folded, of_finding, of_guess, of_steps
from cogsweeper.proof.prover import prove
from cogsweeper.trace.explanation import Explanation

_NO_GUESS_OPENING = (
    "The first probe is safe wherever it is. The mines are then laid so that logic alone can finish the board."
)


class Advising(AboutGame):
    wanted: AdviceRequest = AdviceRequest()


class Asking(AboutGame):
    question: Question


def advice(saved: SavedGame, request: AdviceRequest) -> Reply:
    game = saved.game()
    if game.is_over:
        return {"scene": {}, "heading": "", "html": ""}
    position, promise = game.position, _promise(game)
    if saved.settings.no_guess and game.layout is None:
        middle = position.geometry.name(game.level.height // 2 * game.level.width + game.level.width // 2)
        return {"scene": {"best": middle} if request.recommend else {}, **_no_guess_opening()}
    if request.marks_only and game.layout is not None:  # Before the deal, no layout is known to fit.
        explanation = Explanation(steps=prove(position, engines=frozenset(request.engines)).steps)
    else:
        explanation = advise(position, frozenset(request.engines), request.recommend, promise)
    heading, passages, best = _next_move(position, explanation)
    if "complete" in request.engines:
        passages += [Passage("i", "", note) for note in explanation.notes]
    scene = Overlay.of(explanation)
    if promise != "any":
        scene.odds = None  # Wherever the mines may end up, the square that is probed has none.
    scene.best = best if request.recommend else None
    return {"scene": scene.model_dump(exclude_defaults=True), "heading": heading, "html": _html(passages)}


def _promise(game: Game) -> FirstProbe:
    """What holds for the next probe. Mines that are laid already can keep no promise."""
    return game.first_probe if game.layout is None else "any"


def _no_guess_opening() -> Reply:
    return {"heading": "The first probe", "html": _html([Passage("i", "", _NO_GUESS_OPENING)])}


def _next_move(position: Position, explanation: Explanation) -> tuple[str, list[Passage], str | None]:
    """A heading, the reasons and the square. Only the easiest proof is given; the others are a question away."""
    if not explanation.consistent:
        findings = [of_finding(finding, position.wording) for finding in explanation.findings]
        return "No layout fits these settings", findings, None
    if explanation.safe:
        easiest = hint(position, explanation, 3)
        return f"Why {easiest.squares[0]} is safe", of_steps(easiest.steps, position), easiest.squares[0]
    if guess := explanation.guess:
        is_opening = len(position.covered) == len(position.geometry.squares)
        return (
            "The first probe" if is_opening else "A guess is needed",
            [of_guess(guess, position.wording)],
            guess.square,
        )
    odds = explanation.odds
    riskless = [name for name, chance in odds.squares.items() if chance == 0] if odds and odds.error is None else []
    if riskless:
        text = "Another switch would find one: the complete reasoning proves a square safe."
        return "These switches prove no square safe", [Passage("i", "", text)], riskless[0]
    return "No square is proven safe", [], None


def ask(saved: SavedGame, question: Question) -> Reply:
    game = saved.game()
    if game.is_over:
        return {"heading": "The game is over", "html": _html([Passage("i", "", "Its review has every reason.")])}
    if saved.settings.no_guess and game.layout is None:
        return _no_guess_opening()
    return answer(game.position, question, _promise(game))


def answer(position: Position, question: Question, promise: FirstProbe = "any") -> Reply:
    """Questions get the complete reasoning, whichever switches are on."""
    if question.square is None:
        said = positions.hint(position, question.grade, first_probe=promise)
    else:
        said = positions.why(position, question.square, first_probe=promise)
    clues = {position.geometry.name(place) for place in position.clues}
    lead = Passage("i", "", said.text, clues=[name for name in said.squares if name in clues])
    if said.steps:  # The verdict is read first, so it lights the step that reaches it.
        last = said.steps[-1]
        lead = Passage("i", "", said.text, clues=last.clues, shared=last.shared)
    return {"heading": said.heading, "html": _html([lead, *of_steps(said.steps, position)])}


def _html(passages: list[Passage]) -> str:
    return str(render("answer.html", runs=folded(passages)))


def rehearse() -> None:
    """Play a little, so that the modules, rule files and templates are loaded before the first real click."""
    saved, _ = deal(NewGame(seed="rehearsal"))
    for _ in range(4):
        advice(saved, AdviceRequest())
        saved, _ = act(saved, Action(kind="turn"), 0)


REQUESTS = {
    "play/advice": Request(Advising, lambda request: advice(request.game, request.wanted)),
    "play/question": Request(Asking, lambda request: ask(request.game, request.question)),
}
