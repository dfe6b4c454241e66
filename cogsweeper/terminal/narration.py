"""The agent's turns, told aloud."""

from collections.abc import Iterator

from cogsweeper.agent.autoplay import Turn
from cogsweeper.english import counted, listed
from cogsweeper.game.engine import Game
from cogsweeper.terminal.explanation import step_paragraphs
from cogsweeper.terminal.output import wrapped


def turn_lines(turn: Turn, number: int, unfolded: bool = False) -> Iterator[str]:
    names = turn.position.geometry.names
    actions = [f"flag {listed(names(turn.flag))}"] * bool(turn.flag)
    actions += [
        f"{'guess' if turn.guess and turn.guess.mine_probability else 'probe'} {listed(names(turn.probe))}"
    ] * bool(turn.probe)
    yield from wrapped(f"Turn {number}: {'; '.join(actions)}.")
    for paragraph in step_paragraphs(turn.steps, unfolded, say_how_to_unfold=False):
        label, _, text = paragraph.partition(" ")
        yield from wrapped(text, lead=f"  {label} ")
    if turn.guess:
        yield from wrapped(turn.guess.text, lead="  ")
    shown = {name: value for move in turn.moves for name, value in (move.shown or {}).items()}
    if turn.guess and shown:
        value = shown[turn.guess.square]
        opened = f", and opens {counted(len(shown) - 1, 'more square')}" * (len(shown) > 1)
        yield f"  {turn.guess.square} {'is a mine' if value == '*' else f'shows {value}'}{opened}."


def outcome(game: Game) -> str:
    if game.result == "won":
        return "Won: every safe square is uncovered."
    left = counted(game.safe_squares_left, "safe square")
    if game.result == "lost":
        mine = next(name for name, value in (game.moves[-1].shown or {}).items() if value == "*")
        return f"Lost on the mine at {mine}, with {left} to go."
    return f"Unfinished, with {left} to go."
