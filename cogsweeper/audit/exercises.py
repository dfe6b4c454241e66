"""Ways to use flags and chords, so that the bot runs the code for them in an engine that takes them.

Each exercise is a few moves on squares that are proven safe or proven mines. In an honest engine only the exercises
that say so lose the game.
"""

import random
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cogsweeper.audit.reported_game import ReportedGame
from cogsweeper.game.log import MoveType

_GAMES_FOR_EACH_WRONG_CHORD = 4
_ENDINGS_FOR_EACH_OVERFLAGGING = 3
_ROUNDS_IN_A_GAME = 2
_CHANCE_OF_AN_EXERCISE = 0.5
_CHANCE_OF_A_CHORD = 0.6
_MOST_FLAGS_TOO_MANY = 12

Moves = list[tuple[MoveType, int]]


class Exercise(NamedTuple):
    name: str
    """The key of its sentence under `bot.exercise`."""
    square: int
    """The square that the sentence is about."""
    moves: Moves


class Site(NamedTuple):
    """A number whose mines are all proven, and that still has safe squares to open."""

    square: int
    mines: list[int]
    safe: list[int]


@dataclass
class Knowledge:
    """A game between two moves, with the covered squares that are proven safe and those that are proven mines."""

    game: ReportedGame
    safe: list[int]
    mines: set[int]

    @cached_property
    def flags(self) -> set[int]:
        return set(self.game.position.flags)

    @property
    def is_complete(self) -> bool:
        """Whether every covered square is proven one way or the other."""
        return len(self.safe) == self.game.safe_squares_left and len(self.mines) == self.game.header.mines

    @cached_property
    def sites(self) -> list[Site]:
        """The numbers on which a chord would open something once their mines are flagged."""
        game, safe = self.game, set(self.safe)
        if not (game.reader.counts_mines and game.start.rules.clue.zero_is_clear):
            return []
        sites = []
        for square in sorted({other for each in safe for other in self.around(each)}):
            number = game.position.cells[square]
            covered = [other for other in self.around(square) if game.is_covered(other)]
            mines = [other for other in covered if other in self.mines]
            others = [other for other in covered if other in safe]
            is_settled = len(mines) + len(others) == len(covered)
            if type(number) is int and number == len(mines) and others and is_settled:
                sites.append(Site(square, mines, others))
        return sites

    def around(self, square: int) -> tuple[int, ...]:
        return self.game.reader.looks_at(square)

    def flagging(self, squares: Collection[int]) -> Moves:
        """The moves after which all these squares are flagged."""
        return [("flag", square) for square in squares if square not in self.flags]

    def unflagging(self, squares: Collection[int]) -> Moves:
        """The moves after which none of these squares is flagged."""
        return [("unflag", square) for square in squares if square in self.flags]


Finder = Callable[[Knowledge], Exercise | None]


class Exerciser:
    """Chooses the exercises of one game. Its choices depend only on the game's number and on what was tried before."""

    def __init__(self, takes: Collection[MoveType], game_number: int, tried: Counter[str]) -> None:
        """`tried` counts the endings that the bot has reached. It is shared by all its games, and kept up to date."""
        self._takes = {"probe", *takes}
        self._random = random.Random(f"exercises {game_number}")
        self._tried = tried
        self._chorded: set[int] = set()
        self._flag_in_flood: int | None = None
        """A safe square that was flagged in the last exercise, and that a flood may have opened since."""
        self._flooded_flags: set[int] = set()
        self._ending: Finder | None = None
        self._loses_by_a_chord = game_number % _GAMES_FOR_EACH_WRONG_CHORD == 0
        kinds: list[Finder] = [
            self._probe_on_a_flag,
            self._flag_in_a_flood,
            self._probe_again,
            self._chord_short_of_flags,
            self._chord_short_of_flags,
            self._chord_with_a_spare_flag,
            self._flag_on_a_number,
        ]
        self._waiting: list[Finder] = []
        for _ in range(_ROUNDS_IN_A_GAME):
            self._waiting += self._random.sample(kinds, len(kinds))

    def choose(self, known: Knowledge) -> Exercise | None:
        """What to do next, or None for a plain probe of a safe square."""
        if exercise := self._after_a_flood(known):
            return exercise
        if self._loses_by_a_chord and (exercise := self._found(self._chord_on_a_wrong_flag, known)):
            self._loses_by_a_chord = False
            return exercise
        if known.is_complete:
            return self._end_the_game(known)
        if self._random.random() < _CHANCE_OF_AN_EXERCISE:
            for finder in self._waiting:
                if exercise := self._found(finder, known):
                    self._waiting.remove(finder)
                    return exercise
        if self._random.random() < _CHANCE_OF_A_CHORD:
            return self._found(self._chord, known)
        return None

    def _found(self, finder: Finder, known: Knowledge) -> Exercise | None:
        """The finder's exercise, if the engine takes its moves and it never needs more flags than there are mines.

        Many honest engines refuse such a flag, and the moves after it would then do something else.
        """
        exercise = finder(known)
        if exercise is None or not self._is_taken(exercise):
            return None
        flags = len(known.flags)
        for move_type, _ in exercise.moves:
            flags += {"flag": 1, "unflag": -1}.get(move_type, 0)
            if flags > known.game.header.mines:
                return None
        return exercise

    def _is_taken(self, exercise: Exercise) -> bool:
        return all(move_type in self._takes for move_type, _ in exercise.moves)

    def _site(self, known: Knowledge, least_mines: int = 0, least_safe: int = 1) -> Site | None:
        """A random site with at least so many mines and safe squares, and that has not had its chord yet."""
        sites = [site for site in known.sites if len(site.mines) >= least_mines and len(site.safe) >= least_safe]
        sites = [site for site in sites if site.square not in self._chorded]
        return self._random.choice(sites) if sites else None

    def _chord(self, known: Knowledge) -> Exercise | None:
        site = self._site(known, least_safe=2) or self._site(known)
        if site is None:
            return None
        self._chorded.add(site.square)
        return Exercise("chord", site.square, [*known.flagging(site.mines), ("chord", site.square)])

    def _chord_short_of_flags(self, known: Knowledge) -> Exercise | None:
        """A chord that must do nothing. It has any number of flags that is too few."""
        site = self._site(known, least_mines=2) or self._site(known, least_mines=1)
        if site is None:
            return None
        mines = self._random.sample(site.mines, len(site.mines))
        flags = self._random.randrange(len(mines))
        moves = known.flagging(mines[:flags]) + known.unflagging(mines[flags:])
        return Exercise("short_chord", site.square, [*moves, ("chord", site.square)])

    def _chord_with_a_spare_flag(self, known: Knowledge) -> Exercise | None:
        site = self._site(known, least_safe=2)
        if site is None:
            return None
        spare = self._random.choice(site.safe)
        moves = known.flagging([*site.mines, spare])
        return Exercise("spare_flag", site.square, [*moves, ("chord", site.square), ("unflag", spare)])

    def _chord_on_a_wrong_flag(self, known: Knowledge) -> Exercise | None:
        """A chord with one flag moved to a safe square, which must lose the game."""
        site = self._site(known, least_mines=1, least_safe=2)
        if site is None:
            return None
        unflagged_first = sorted(site.mines, key=lambda mine: mine in known.flags)
        wrong = self._random.choice(site.safe)
        moves = known.unflagging(unflagged_first[:1]) + known.flagging([*unflagged_first[1:], wrong])
        moves.append(("chord", site.square))
        if "unflag" in self._takes:
            moves.append(("unflag", wrong))  # In case the game goes on.
        return Exercise("wrong_chord", site.square, moves)

    def _flag_on_a_number(self, known: Knowledge) -> Exercise | None:
        """A chord that is one flag short, after a flag on an uncovered square beside it, which must not count."""
        site = self._site(known, least_mines=1)
        if site is None:
            return None
        numbers = [square for square in known.around(site.square) if not known.game.is_covered(square)]
        if not numbers:
            return None
        number = self._random.choice(numbers)
        moves = known.unflagging(site.mines[:1]) + known.flagging([*site.mines[1:], number])
        return Exercise("flag_on_number", number, [*moves, ("chord", site.square), ("unflag", number)])

    def _probe_on_a_flag(self, known: Knowledge) -> Exercise | None:
        """A probe that a flag must stop. The square is a safe one if the flag can be taken off again."""
        if "unflag" in self._takes:
            square = self._random.choice(known.safe)
            moves: Moves = [("probe", square), ("unflag", square), ("probe", square)]
        elif known.mines:
            square = self._random.choice(sorted(known.mines))
            moves = [("probe", square)]
        else:
            return None
        return Exercise("probe_on_flag", square, known.flagging([square]) + moves)

    def _flag_in_a_flood(self, known: Knowledge) -> Exercise | None:
        """A flag beside a safe square that may turn out to be a 0."""
        if "unflag" not in self._takes or len(known.flags) >= known.game.header.mines:
            return None
        safe = set(known.safe)
        for square in known.safe:
            around = known.around(square)
            safe_neighbours = [other for other in around if other in safe and other != square]
            if safe_neighbours and known.mines.isdisjoint(around):
                flag = max(safe_neighbours, key=lambda other: len(known.mines.intersection(known.around(other))))
                self._flag_in_flood = flag
                return Exercise("flag_in_flood", flag, [*known.flagging([flag]), ("probe", square)])
        return None

    def _after_a_flood(self, known: Knowledge) -> Exercise | None:
        """Take off a flag that stood in a flood's way; or, if the flood opened its square, test that it is gone."""
        flag, self._flag_in_flood = self._flag_in_flood, None
        if flag is not None and flag in known.flags:
            return Exercise("flag_off", flag, [("unflag", flag)])
        if flag is not None and not known.game.is_covered(flag):
            self._flooded_flags.add(flag)
        return self._found(self._chord_by_a_flooded_flag, known) if self._flooded_flags else None

    def _chord_by_a_flooded_flag(self, known: Knowledge) -> Exercise | None:
        """A chord that is one flag short, unless a flag still counts on a square that a flood opened."""
        for site in known.sites:
            flooded = self._flooded_flags.intersection(known.around(site.square))
            if site.mines and flooded:
                self._flooded_flags -= flooded
                moves = known.unflagging(site.mines[:1]) + known.flagging(site.mines[1:])
                return Exercise("short_chord", site.square, [*moves, ("chord", site.square)])
        return None

    def _probe_again(self, known: Knowledge) -> Exercise | None:
        """A probe of an uncovered square. It has no covered neighbour, since some games would chord there."""
        is_covered = known.game.is_covered
        for square in sorted(known.game.position.uncovered):
            if not any(map(is_covered, known.around(square))):
                return Exercise("probe_again", square, [("probe", square)])
        return None

    def _end_the_game(self, known: Knowledge) -> Exercise | None:
        """The next exercise once nothing is in doubt. Game after game ends in another way."""
        if self._ending is None:
            endings = [self._flags_first, self._probes_first, self._chords_only, self._mine_last]
            reached = self._tried["endings"]
            self._tried["endings"] += 1
            self._ending = endings[reached % len(endings)]
            if reached % _ENDINGS_FOR_EACH_OVERFLAGGING == 1 and (exercise := self._too_many_flags(known)):
                return exercise
        return self._found(self._ending, known)

    def _too_many_flags(self, known: Knowledge) -> Exercise | None:
        """Flags that must not win: as many as there are mines, then every mine and more, then every covered square.

        Only flags are set and taken off, in reverse order, so it does no harm if the engine refuses the last few.
        """
        unflagged_mines = sorted(known.mines - known.flags)
        first_safe, *other_safe = known.safe[:_MOST_FLAGS_TOO_MANY]
        moves: Moves = []
        if not unflagged_mines and known.mines:
            unflagged_mines = [min(known.mines)]
            moves = known.unflagging(unflagged_mines)
        moves += [("flag", square) for square in (first_safe, *unflagged_mines, *other_safe)]
        moves += [("unflag", square) for square in (*reversed(other_safe), *unflagged_mines[-1:], first_safe)]
        exercise = Exercise("too_many_flags", first_safe, moves)
        return exercise if self._is_taken(exercise) else None

    def _flags_first(self, known: Knowledge) -> Exercise | None:
        """Flag every mine while safe squares are left, and make sure by a probe that the last flag was set."""
        moves = known.flagging(sorted(known.mines))
        if not moves:
            return None
        _, last = moves[-1]
        return Exercise("flags_first", last, [*moves, ("probe", last)])

    def _probes_first(self, known: Knowledge) -> Exercise | None:
        """Leave a mine unflagged while the safe squares are probed."""
        if not known.mines or known.mines - known.flags:
            return None
        mine = min(known.mines)
        return Exercise("probes_first", mine, known.unflagging([mine]))

    def _chords_only(self, known: Knowledge) -> Exercise | None:
        """Finish with a chord. So the safe squares that no chord can open are probed first."""
        in_reach = {square for site in known.sites for square in site.safe}
        for square in known.safe:
            if square not in in_reach:
                return Exercise("before_chords", square, [("probe", square)])
        return self._chord(known)

    def _mine_last(self, known: Knowledge) -> Exercise | None:
        """Probe a mine in place of the last safe square, which must lose the game."""
        if len(known.safe) > 1 or not known.mines:
            return None
        mine = min(known.mines, key=lambda mine: (mine in known.flags, mine))
        self._ending = self._probes_first  # In case the game goes on.
        return Exercise("mine_last", mine, [*known.unflagging([mine]), ("probe", mine)])
