"""Going through a review in the terminal, one key at a time."""

from cogsweeper.english import printable
from cogsweeper.errors import InputError, quoted
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.retracing import game_before
from cogsweeper.terminal.output import say, show
from cogsweeper.terminal.review import is_notable, move_lines, review_lines

_LONGEST_NUMBER = 9  # digits


def step_through(review: Review, number: int, colour: bool) -> None:
    """Show the moves that the player asks for, until they quit. `number` is that of the move last shown, or 0."""
    prompt = "\n" + printable(review.wording.say("review.step.keys"))
    while True:
        try:
            key = input(prompt).strip().lower()
        except (EOFError, UnicodeDecodeError):
            key = "q"
        say()
        if key in ("q", "quit"):
            return
        if key == "s":
            show(review_lines(review, colour))
        elif key == "t":
            try_again(review, max(number, 1))
        else:
            try:
                number = _move_asked_for(review, number, key)
            except InputError as refusal:
                say(refusal.cause)
            else:
                show(move_lines(review, number, colour))


def try_again(review: Review, number: int) -> None:
    """Let the player play a reviewed game on in the terminal, from just before the move with this number."""
    from cogsweeper.terminal.game import TerminalGame

    game = game_before(review, number)
    key = "review.step.again.same_mines" if review.layout else "review.step.again.fitting_mines"
    say(review.wording.say(key, move=number))
    TerminalGame(game).play()


def _move_asked_for(review: Review, current: int, key: str) -> int:
    """The number of the move that a key leads to from the current one. Raises InputError if it leads to none."""
    words = review.wording
    if key == "m":
        later = [move.number for move in review.moves[current:] if is_notable(move)]
        if not later:
            raise InputError(words.say("review.step.no_later_mistake"))
        return later[0]
    if key == "d":
        if review.summary.deciding_move is None:
            raise InputError(words.say("review.step.no_deciding_move"))
        return review.summary.deciding_move
    if key in ("", "n"):
        number = current + 1
    elif key in ("b", "p"):
        number = current - 1
    elif key.isdecimal() and len(key) <= _LONGEST_NUMBER:
        number = int(key)
    else:
        raise InputError(words.say("review.step.no_such_key", key=quoted(key)))
    if not 1 <= number <= len(review.moves):
        raise InputError(words.say("review.step.no_such_move", moves=len(review.moves)))
    return number
