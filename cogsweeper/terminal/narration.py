"""The agent's turns, told aloud."""

from collections.abc import Iterator

from cogsweeper.agent.autoplay import Turn
from cogsweeper.english import counted, listed
from cogsweeper.game.engine import Game
from cogsweeper.terminal.output import wrapped
from cogsweeper.terminal.steps import step_lines, worth_showing


def turn_lines(turn: Turn, number: int, unfolded: bool = False) -> Iterator[str]:
    names = turn.position.geometry.names
    actions = []
    if turn.flag:
        actions.append(f"flag {listed(names(turn.flag))}")
    if turn.probe:
        verb = "guess" if turn.guess and turn.guess.mine_probability else "probe"
        actions.append(f"{verb} {listed(names(turn.probe))}")
    yield from wrapped(f"Turn {number}: {'; '.join(actions)}.")
    yield from step_lines(turn.steps, worth_showing(turn.steps, unfolded), turn.position.wording, indent=2)
    if turn.guess:
        yield from wrapped(turn.guess.text, lead="  ")
    shown = {name: value for move in turn.moves for name, value in (move.shown or {}).items()}
    if turn.guess and shown:
        value = shown[turn.guess.square]
        opened = f", and opens {counted(len(shown) - 1, 'more square')}" if len(shown) > 1 else ""
        yield f"  {turn.guess.square} {'is a mine' if value == '*' else f'shows {value}'}{opened}."


def outcome(game: Game) -> str:
    if game.result == "won":
        return "Won: every safe square is uncovered."
    left = counted(game.safe_squares_left, "safe square")
    if game.result == "lost":
        mine = next(name for name, value in (game.moves[-1].shown or {}).items() if value == "*")
        return f"Lost on the mine at {mine}, with {left} to go."
    return f"Unfinished, with {left} to go."
