"""What a player may note of a variant's unknowns. The notes stay in the browser, and no request ever carries them."""

from cogsweeper.board.geometry.unknowns import Option, Unknown
from cogsweeper.board.position import Position
from cogsweeper.board.unknown_badges import bearer_of, sign_of
from cogsweeper.board.unknown_words import option_clauses, owner_in_words
from cogsweeper.rulebook.wording import Wording

_MOST_OPTIONS = 5_000  # The list is stored with a game, and a board with more is far too large to solve by hand.


def notable_unknowns(position: Position | None) -> list[dict[str, object]]:
    """The position's unknowns as note_pad.js takes them. Empty if it has none, or too many."""
    if position is None or position.geometry.unknowns is None or len(position.options) > _MOST_OPTIONS:
        return []
    return [_described(unknown, position.wording) for unknown in position.geometry.unknowns]


def _described(unknown: Unknown, words: Wording) -> dict[str, object]:
    options = [Option(unknown, value) for value in unknown.options.values()]
    return {
        "bearer": bearer_of(unknown),
        "owner": owner_in_words(unknown, words),
        "about": words.translated(unknown.spec.say) if unknown.spec.say else unknown.name,
        "is_of_square": unknown.square is not None,
        "is_truth": unknown.is_truth,
        "is_mine": unknown.spec.in_total,
        "needs_mine": unknown.needs_mine,
        "options": [
            {"name": option.name, "text": sign_of(option), "meaning": option_clauses([option], (), words)[0]}
            for option in options
        ],
    }
