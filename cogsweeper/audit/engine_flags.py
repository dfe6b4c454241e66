"""The flags as the engine under test holds them, which under a bug may not be those that the player set."""

from collections.abc import Collection, Iterable

from cogsweeper.audit.conduct import Answer, Conduct
from cogsweeper.audit.evidence import Certainties
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.game.playback import Playback


class EngineFlags:
    def __init__(self, board: Playback, conduct: Conduct, total: int) -> None:
        self._total = total
        self._board = board
        self._conduct = conduct
        self.squares: set[int] = set()
        self.in_doubt: set[int] = set()
        """Those of the `squares` whose flag the engine was free to refuse."""

    def record(self, square: int, is_flag_move: bool) -> None:
        """Take in a `flag` move, or else an `unflag` move. Where the engine may do either, it does as it was asked."""
        x, y = self._board.grid.xy(square)
        is_covered = self._board.cells[square] in HIDDEN
        values = {"x": x, "y": y, "flags": len(self.squares), "covered": is_covered}
        if not is_flag_move:
            if self._conduct.decide("flag.clears", Answer.YES, None, **values) is not Answer.NO:
                self.squares.discard(square)
                self.in_doubt.discard(square)
            return
        usually = Answer.of(is_covered)
        if is_covered and len(self.squares) >= self._total:
            usually = Answer.MAYBE  # Many games have only as many flags as mines.
        sets = self._conduct.decide("flag.sets", usually, None, **values)
        if sets is Answer.MAYBE and square not in self.squares:
            self.in_doubt.add(square)
        if sets is not Answer.NO:
            self.squares.add(square)

    def forget_opened(self, opened: Iterable[int]) -> None:
        """Take the flags off squares that have just been opened, unless the engine goes on counting them."""
        for square in self.squares.intersection(opened):
            x, y = self._board.grid.xy(square)
            if self._conduct.decide("flag.stays", Answer.NO, x=x, y=y) is not Answer.YES:
                self.squares.remove(square)
                self.in_doubt.discard(square)

    def possibly_wrong(self, flags: Collection[int]) -> range:
        """How many of these flags may stand on safe squares, by all that the board shows."""
        cells = self._board.cells
        proven = Certainties(self._board.position).is_mine
        wrong = 0
        undecided = 0
        for square in flags:
            is_mine = proven.get(square) if cells[square] in HIDDEN else cells[square] is Mark.MINE
            if is_mine is None:
                undecided += 1
            elif not is_mine:
                wrong += 1
        return range(wrong, wrong + undecided + 1)
