"""The small phrases of which reasons are made, and the record of which squares they name."""

from collections.abc import Iterable

from cogsweeper.board.geometry import CroppedGrid
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position

_LONGEST_LIST = 8


class GuessPhrases:
    """Words one text. Each square that is named here is added to its mentions, so ask only for what will be said."""

    def __init__(self, position: Position) -> None:
        self.position, self.words = position, position.wording
        self._mentioned: set[int] = set()

    def mentions(self) -> list[str]:
        """The names of the squares that have been named so far, in reading order."""
        geometry = self.position.geometry
        if not isinstance(geometry, CroppedGrid):
            return geometry.names(self._mentioned)
        # A square past the edge of a cropped board is told by the square that it lies beside.
        return geometry.names({geometry.find(geometry.way_to(square)[1]) for square in self._mentioned})

    def name(self, square: int) -> str:
        self._mentioned.add(square)
        return self.position.geometry.name(square)

    def squares(self, squares: Iterable[int], joiner: str = "and") -> str:
        """`A1, B1 and C1`, in reading order."""
        squares = list(squares)
        self._mentioned.update(squares)
        return self.position.in_words(squares, joiner)

    def first_squares(self, squares: Iterable[int], most: int = _LONGEST_LIST) -> str:
        """As `squares`, but of more than `most` only the first few are named, and the rest are counted."""
        squares = list(squares)
        if len(squares) <= most:
            return self.squares(squares)
        named = [self.name(square) for square in sorted(squares[: most - 2])]
        return self.words.listed([*named, self.words.say("list.more", count=len(squares) - len(named))])

    def clue(self, place: int) -> str:
        """`the 2 at B2`, or `the 2 for row 3`."""
        clue = self.position.clue(place)
        if clue.on_square:
            return self.words.say("guess.clue.on-square", number=clue.text, place=self.name(place))
        return self.words.say("guess.clue.posted", number=clue.text, place=place_in_words(clue.name, self.words))

    def clues(self, places: Iterable[int], most: int = _LONGEST_LIST) -> str:
        places = sorted(places)
        if len(places) <= most:
            return self.words.listed(map(self.clue, places))
        named = [self.clue(place) for place in places[: most - 2]]
        return self.words.listed([*named, self.words.say("list.more", count=len(places) - len(named))])

    def shown(self, number: int) -> str:
        """A number that a square may show: `a 2`, or `an 8`."""
        own_key = f"guess.shown.{number}"
        return self.words.say(own_key if self.words.has(own_key) else "guess.shown", number=number)

    def mines(self, number: int) -> str:
        return self.words.counted(number, "mine", spell=True)

    def whole_percent(self, chance: float) -> str:
        """To the nearest point, unless that would show a doubt as a certainty."""
        nearest = round(chance, 2)
        return self.words.percent(nearest if 0 < nearest < 1 else chance)
