"""The agent's turns and a game's outcome, in words for the terminal."""

from collections.abc import Iterator

from cogsweeper.agent.summary import about_unknowns
from cogsweeper.api.games import Turn
from cogsweeper.board.cells import Mark
from cogsweeper.game.engine import Game
from cogsweeper.rulebook.statement import statement_of
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.output import wrapped
from cogsweeper.terminal.steps import step_lines, worth_showing
from cogsweeper.trace.steps import Step, chosen_by


def turn_lines(turn: Turn, number: int, unfolded: bool = False) -> Iterator[str]:
    """What the agent did in a turn, and why. Unless it is `unfolded`, a long proof has its routine steps cut short."""
    words = turn.position.wording
    names = turn.position.geometry.names
    actions = []
    if turn.flag:
        actions.append(words.say("play.turn.flag", squares=words.listed(names(turn.flag))))
    if turn.probe:
        is_risky = turn.guess is not None and turn.guess.mine_probability
        key = "play.turn.guess" if is_risky else "play.turn.probe"
        actions.append(words.say(key, squares=words.listed(names(turn.probe))))
    yield from wrapped(words.say("play.turn", number=number, actions=words.clauses(actions)))
    if known := about_unknowns(turn.position, chosen_by(turn.recalled), "summary.unknowns.earlier"):
        yield from wrapped(known, lead="  ")
    steps = _new_steps(turn)
    yield from step_lines(steps, worth_showing(steps, unfolded), words, indent=2)
    if turn.guess:
        yield from wrapped(turn.guess.text, lead="  ")
        shown = {name: value for move in turn.moves for name, value in (move.shown or {}).items()}
        if shown:
            square = turn.guess.square
            yield from wrapped(_what_a_guess_showed(square, shown[square], len(shown) - 1, words), lead="  ")


def _new_steps(turn: Turn) -> list[Step]:
    """The steps of a turn that tell something new, numbered afresh."""
    if not turn.recalled:
        return turn.steps
    new = (step for step in turn.steps if step not in turn.recalled)
    return [step.model_copy(update={"id": number}) for number, step in enumerate(new, 1)]


def _what_a_guess_showed(square: str, value: object, others_uncovered: int, words: Wording) -> str:
    """The sentence that says what a guessed square turned out to show, and how many more squares its flood opened."""
    if value == Mark.MINE:
        return words.say("play.guess.mine", square=square)
    if others_uncovered:
        return words.plural("play.guess.opens", others_uncovered, square=square, number=value)
    return words.say("play.guess.shows", square=square, number=value)


def statement_lines(game: Game) -> list[str]:
    """The rules of a game's variant, in words. There are no lines for the classic game."""
    sentences = statement_of(game.rules)
    return wrapped(game.rules.wording.paragraph(sentences)) if sentences else []


def outcome(game: Game) -> str:
    """The sentence that says whether a game is won, lost or unfinished, and how many safe squares are left."""
    words = game.rules.wording
    if game.result == "won":
        return words.say("play.outcome.won")
    if game.result == "lost":
        last_shown = game.moves[-1].shown or {}
        mine = next(name for name, value in last_shown.items() if value == Mark.MINE)
        if not game.tells_safe_squares:
            return words.say("play.outcome.lost_on", square=mine)
        return words.plural("play.outcome.lost", game.safe_squares_left, square=mine)
    if not game.tells_safe_squares:
        return words.say("play.outcome.not_over")
    return words.plural("play.outcome.unfinished", game.safe_squares_left)
