"""The assistant: marks, odds, a recommended square, hints and reasons. It sees only the position."""

from cogsweeper.agent.advice import advise
from cogsweeper.agent.hints import hint, why
from cogsweeper.app.messages import Action, AdviceRequest, NewGame, Question
from cogsweeper.app.playing import Reply, act, game_at
from cogsweeper.app.tables import Table
from cogsweeper.board.position import Position
from cogsweeper.game.levels import FirstProbe
from cogsweeper.pages.drawing import Scene
from cogsweeper.pages.passages import Passage, folded, of_finding, of_guess, of_steps
from cogsweeper.pages.rendering import render
from cogsweeper.proof.prover import prove
from cogsweeper.trace.explanation import Explanation


def advice(table: Table, request: AdviceRequest) -> Reply:
    game = game_at(table)
    if game.is_over:
        return {"scene": {}, "heading": "", "html": ""}
    position = game.position
    if request.marks_only and table.mines is not None:  # Before the deal, no layout is known to fit.
        explanation = Explanation(steps=prove(position, engines=frozenset(request.engines)).steps)
    else:
        explanation = advise(position, frozenset(request.engines), request.recommend, game.first_probe)
    heading, passages, best = _next_move(position, explanation)
    if "complete" in request.engines:
        passages += [Passage("i", "", note) for note in explanation.notes]
    scene = Scene.of(explanation)
    scene.best = best if request.recommend else None
    return {"scene": scene.model_dump(exclude_defaults=True), "heading": heading, "html": _html(passages)}


def _next_move(position: Position, explanation: Explanation) -> tuple[str, list[Passage], str | None]:
    """A heading, the reasons and the square. Only the easiest proof is given; the others are a question away."""
    if not explanation.consistent:
        return "No layout fits these settings", [*map(of_finding, explanation.findings)], None
    if explanation.safe:
        easiest = hint(position, explanation, 3)
        return f"Why {easiest.squares[0]} is safe", of_steps(easiest.steps), easiest.squares[0]
    if guess := explanation.guess:
        is_opening = len(position.covered) == len(position.geometry.squares)
        return "The first probe" if is_opening else "A guess is needed", [of_guess(guess)], guess.square
    odds = explanation.odds
    riskless = [name for name, chance in odds.squares.items() if chance == 0] if odds and odds.error is None else []
    if riskless:
        text = "Another switch would find one: the complete reasoning proves a square safe."
        return "These switches prove no square safe", [Passage("i", "", text)], riskless[0]
    return "No square is proven safe", [], None


def ask(table: Table, question: Question) -> Reply:
    game = game_at(table)
    if game.is_over:
        return {"heading": "The game is over", "html": _html([Passage("i", "", "Its review has every reason.")])}
    return answer(game.position, question, game.first_probe)


def answer(position: Position, question: Question, promise: FirstProbe = "any") -> Reply:
    """Questions get the complete reasoning, whichever switches are on."""
    square = None if question.square is None else position.geometry.find(question.square)
    explanation = advise(position, promise=promise)
    if square is None:
        heading, said = f"Hint {question.grade} of 3", hint(position, explanation, question.grade)
    else:
        heading, said = f"Why {position.geometry.name(square)}?", why(position, explanation, square)
    lead = Passage("i", "", said.text, clues=[name for name in said.squares if position[name].number is not None])
    return {"heading": heading, "html": _html([lead, *of_steps(said.steps)])}


def _html(passages: list[Passage]) -> str:
    return str(render("answer.html", runs=folded(passages)))


def rehearse() -> None:
    """Play a little, so that the modules, rule files and templates are loaded before the first real click."""
    table, _ = act(Table.set_for(NewGame(seed="rehearsal")), Action(kind="look"), 0)
    for _ in range(4):
        advice(table, AdviceRequest())
        table, _ = act(table, Action(kind="turn"), 0)
