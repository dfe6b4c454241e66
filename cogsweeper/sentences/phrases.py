"""The phrases that sentences are made of: names for squares, subjects and amounts."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, singledispatch
from importlib import import_module
from typing import TYPE_CHECKING

from cogsweeper.board.doubts import doubted_sides
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.geometry.unknowns import Option
from cogsweeper.board.place_words import lines_made_of, place_in_words, squares_in_words
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.trace.claims.claim import Claim, Settled
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule, TheTotal

if TYPE_CHECKING:
    from cogsweeper.rulebook.rule_specs import RuleSpec

NAMED_SQUARES = 6
"""Past this many, squares that the reader need not look at one by one are counted instead of named."""
_NAMED_SUBJECTS = 30
_LISTED_NUMBERS = 3
_MODULES = ("needs", "sums", "parity", "failures", "one_fact", "weights", "unknowns")


@singledispatch
def clauses_of(claim: Claim, phrases: "Phrases") -> list[str]:
    """A claim in words: one clause for each sentence, with no capital or full stop.

    The modules of this package register the kinds of claim that they word. Most proofs need few kinds, so the modules
    are loaded one by one, until a claim's kind is found.
    """
    for module in _MODULES:
        import_module(f"{__package__}.{module}")
        if type(claim) in clauses_of.registry:
            return clauses_of(claim, phrases)
    raise NotImplementedError(f"no sentence is known for a claim of the kind '{claim.kind}'")


class Phrases:
    """Words claims about one position, in its language."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.words = position.wording
        self.say = self.words.say
        self._clues: dict[str, Clue] = {}

    @cached_property
    def geometry(self) -> Geometry:
        """The board, going on past any side in doubt, since a claim may speak of the squares there."""
        position = self.position
        sides = doubted_sides(position)
        if sides and not position.why_not_cropped():
            return position.cropped([*position.cropped_sides, *sides]).geometry
        return position.geometry

    def indices(self, squares: Iterable[str]) -> list[int]:
        return list(map(self.geometry.index_of, squares))

    def names(self, squares: Iterable[str], joiner: str = "and") -> str:
        """`A1, B1 and C1`, in reading order."""
        if not self.geometry.has_unseen_squares:
            return self.words.listed(sorted(squares, key=self.geometry.index_of), joiner)
        return self.words.listed(squares_in_words(self.geometry, self.indices(squares), self.words), joiner)

    def others(self, squares: Collection[str]) -> str:
        """A few squares by name, and many as `the other 9 covered squares`."""
        if len(squares) <= NAMED_SQUARES:
            return self.names(squares)
        return self.say("squares.others", count=self.words.digits(len(squares)))

    def are(self, squares: Collection[str], is_mine: bool) -> str:
        """`A1 is safe`, or `A1 and B1 are mines`."""
        if not squares:
            return ""
        key = "squares.mine" if is_mine else "squares.safe"
        return self.words.plural(key, len(squares), squares=self.names(squares))

    def they_are(self, count: int, is_mine: bool) -> str:
        """`it is safe`, or `they are mines`."""
        they = self.say("squares.it" if count == 1 else "squares.they")
        return self.words.plural("squares.mine" if is_mine else "squares.safe", count, squares=they)

    def conclusion(self, settled: Settled) -> str:
        """`A1 is a mine and B1 is safe`, with whatever is settled of a variant's unknowns."""
        unknowns = self.geometry.unknowns
        if unknowns is None:
            return self._of_squares(settled)
        from cogsweeper.board.unknown_words import option_clauses

        chosen = [unknowns.options[index] for index in self.indices(settled.chosen)]
        excluded = [unknowns.options[index] for index in self.indices(settled.excluded)]
        # It goes without saying that a safe square has no second mine, and that a mine is no liar.
        unfit_squares = {True: settled.safe, False: settled.mines, None: ()}
        excluded = [each for each in excluded if each.unknown.place not in unfit_squares[each.unknown.needs_mine]]
        mines = list(settled.mines)
        holding = []
        if self.position.rules.mines_a_square == 2:
            # That A1 is a mine, and that it has no second one, is said in one clause.
            singles, excluded = _second_mines_apart(excluded, mines)
            doubles, chosen = _second_mines_apart(chosen, mines)
            mines = [mine for mine in mines if mine not in singles + doubles]
            for key, places in (("holds.just_one", singles), ("holds.two_mines", doubles)):
                if places:
                    holding.append(self.words.plural(key, len(places), squares=self.names(places)))
        on_squares = self._of_squares(Settled(safe=settled.safe, mines=tuple(mines)))
        return self.words.joined(filter(None, [on_squares, *holding, *option_clauses(chosen, excluded, self.words)]))

    def _of_squares(self, settled: Settled) -> str:
        mines = self.are(settled.mines, is_mine=True)
        safe = self.are(settled.safe, is_mine=False)
        if not (mines and safe):
            return mines or safe
        key = "squares.both_kinds" if len(settled.mines + settled.safe) == 2 else "squares.both_lists"
        return self.say(key, mines=mines, safe=safe)

    def hold(self, squares: Collection[str], amount: str) -> str:
        """`A1 and B1 hold one`."""
        return self.words.plural("squares.hold", len(squares), squares=self.names(squares), amount=amount)

    def the_mines_at(self, squares: Collection[str]) -> str:
        """`the mine at A1`, or `the mines at A1 and B1`."""
        return self.words.plural("mines", len(squares), squares=self.names(squares))

    def mines_at(self, squares: Collection[str]) -> str:
        """`a mine at A1`, or `mines at A1 and B1`."""
        return self.say("mines.a" if len(squares) == 1 else "mines.some", squares=self.names(squares))

    def mines(self, count: int) -> str:
        """`no mines`, `one mine`, `two mines`."""
        return self.words.counted(count, "mine", spell=True)

    def squares(self, count: int) -> str:
        return self.words.counted(count, "square", spell=True)

    def either(self, numbers: Iterable[int]) -> str:
        """`2 or 4`; a long unbroken run is `1 to 5`."""
        values = sorted(set(numbers))
        is_unbroken = bool(values) and values[-1] - values[0] == len(values) - 1
        if is_unbroken and len(values) > _LISTED_NUMBERS:
            return self.say("amount.range", least=values[0], most=values[-1])
        return self.words.listed(map(str, values), "or")

    def amount(self, counts: Sequence[int], squares: int) -> str:
        """How many of so many squares are mines: `two`, `at most one`, `one or three`."""
        least = counts[0]
        most = counts[-1]
        has_gaps = most - least >= len(counts)
        has_two_limits = least > 0 and most < squares
        if has_two_limits and not has_gaps and len(counts) > 2:
            return self.say("amount.range", least=self.words.spelled(least), most=self.words.spelled(most))
        if least == most or has_gaps or has_two_limits:
            return self.words.listed(map(self.words.spelled, counts), "or")
        if most < squares:
            return self.say("amount.most", count=self.words.spelled(most))
        return self.say("amount.least", count=self.words.spelled(least))

    def mines_left(self, total: TheTotal, found: Collection[str], left: int) -> str:
        """`5 mines are left`, with how that comes of the player's counter if the two differ."""
        clause = self.words.plural("left", left)
        if not found and not total.unproven_flags:
            return clause
        counter = self.say("counter.total" if total.counter == total.mines else "counter.shows", count=total.counter)
        if flags := total.unproven_flags:
            counter = self.words.plural("counter.unproven", len(flags), counter=counter, flags=self.names(flags))
        if len(found) > NAMED_SQUARES:
            counter = self.say("counter.less_many", counter=counter, count=len(found))
        elif found:
            counter = self.say("counter.less", counter=counter, mines=self.the_mines_at(found))
        return self.say("counter.left", left=clause, counter=counter)

    def corners(self, squares: Collection[str]) -> tuple[str, str] | None:
        """The first and last squares of a box, if these fill one that is at least two each way."""
        grid = self.geometry
        indices = self.indices(squares)
        if not isinstance(grid, Grid) or grid.over == "hex" or grid.outlines or max(indices) >= grid.size:
            return None
        columns, rows = zip(*map(grid.xy, indices), strict=True)
        width = max(columns) - min(columns) + 1
        height = max(rows) - min(rows) + 1
        is_box = min(width, height) > 1 and width * height == len(indices)
        return (grid.name(min(indices)), grid.name(max(indices))) if is_box else None

    def clue(self, subject: TheClue) -> Clue:
        """The position's clue that a subject stands for."""
        if subject.place not in self._clues:
            self._clues[subject.place] = self.position.clue(subject.place)
        return self._clues[subject.place]

    def spec_of(self, rule: TheRule) -> "RuleSpec":
        """What the rule file says of the rule that a subject stands for."""
        return self.position.rules.rule(rule.variant, rule.index).spec

    def subject(self, subject: Subject, allowed: Sequence[int] = ()) -> str:
        """`the 2 at B2`, `row 3`, `the total`. A clue that is `allowed` other counts than it shows says so."""
        if isinstance(subject, TheRule):
            return self._rule(subject)
        if not isinstance(subject, TheClue):
            return self.say("subject.total")
        key = "subject.clue" if self.clue(subject).on_square else "subject.posted"
        clue = self.say(key, number=subject.shows, place=place_in_words(subject.place, self.words))
        if self._means_another_count(subject, allowed):
            return self.say("subject.really", subject=clue, values=self.words.listed(map(str, allowed), "or"))
        if subject.given:
            return self.say("subject.given", subject=clue, given=self.conclusion(subject.given))
        return clue

    def _means_another_count(self, subject: TheClue, allowed: Sequence[int]) -> bool:
        return bool(allowed) and list(allowed) != [self.clue(subject).number]

    def has_aside(self, subject: Subject, allowed: Sequence[int]) -> bool:
        """Whether the name that `subject` gives ends in brackets: with what a clue really means, or a line's share."""
        if isinstance(subject, TheClue):
            return subject.given is not None or self._means_another_count(subject, allowed)
        return isinstance(subject, TheRule) and subject.share is not None

    def subjects(self, subjects: Collection[Subject]) -> str:
        """A list of subjects in words: the clues one by one, and then the rules and the total."""
        items = [self.subject(subject) for subject in subjects if isinstance(subject, TheClue)]
        if rules := {(each.variant, each.index) for each in subjects if isinstance(each, TheRule)}:
            items.append(self.say("subject.rules" if len(rules) > 1 else "subject.rule"))
        items += [self.say("subject.total_of", total=each.mines) for each in subjects if isinstance(each, TheTotal)]
        return self.words.listed(items, most=_NAMED_SUBJECTS)

    def around(self, subject: Subject) -> str:
        """` around it` or the like, with its leading space, for a rule about one square.

        Empty for any other subject.
        """
        if not (isinstance(subject, TheRule) and subject.square and subject.window):
            return ""
        is_piece = self.spec_of(subject).tile is not None
        where = self.where_round(subject.square, subject.window, "around.piece" if is_piece else "around.sides")
        return self.say("around.lead", where=where)

    def where_round(self, centre: str, squares: Collection[str], at_sides: str = "around.sides") -> str:
        """`at its sides`, `at its corners` or `around it`. Squares that no such words fit are named."""
        geometry = self.geometry
        keys = {"king": "around"}
        if isinstance(geometry, Grid) and geometry.over == "hex":
            keys = {"hex": "around"}
        elif isinstance(geometry, Grid) and not geometry.outlines:
            keys |= {"sides": at_sides, "corners": "around.corners"}
        for shape, key in keys.items():
            if set(geometry.around(geometry.index_of(centre), shape)) == set(self.indices(squares)):
                return self.say(key)
        return self.inside(squares)

    def inside(self, squares: Collection[str]) -> str:
        """`in row 3` if the squares are just that, and else `in A1 and B1`."""
        lines = lines_made_of(self.geometry, self.indices(squares))
        return self.say("around.named", squares=self.lines(lines) if lines else self.names(squares))

    def lines(self, names: Sequence[str]) -> str:
        """`row 3`, or `rows 3 and 4`. They all run the same way."""
        if len(names) == 1:
            return place_in_words(names[0], self.words)
        direction = names[0].split()[0]
        labels = [name.split()[1] for name in names]
        return self.say(f"place.{direction}s", names=self.words.listed(labels))

    def _rule(self, rule: TheRule) -> str:
        """What a sentence calls a rule at one place: `row 3`, `the mine at A1`, or a block of squares."""
        spec = self.spec_of(rule)
        lines = self.lines(rule.lines) if rule.lines else ""
        if rule.share is not None:
            return self.say("subject.share", place=lines, count=rule.share, total=self.position.total)
        if rule.lines:
            return lines
        if rule.piece is not None:
            return self.say("subject.pieces", size=rule.piece)
        if rule.square is not None:
            return self.say(f"subject.{spec.centre}", square=rule.square)
        if not rule.window:
            is_about_the_board = spec.each == "board" or rule.item is not None or (spec.groups and spec.groups.fleet)
            return self.say("subject.board" if is_about_the_board else "subject.rule")
        if corners := self.corners(rule.window):
            return self.say("subject.box", first=corners[0], last=corners[1])
        key = "subject.line" if self._is_straight(rule.window) else "subject.block"
        return self.say(key, squares="-".join(rule.window))

    def _is_straight(self, squares: Sequence[str]) -> bool:
        """Whether these are three or more squares of a grid that lie in one straight line."""
        grid = self.geometry
        if not isinstance(grid, Grid) or grid.outlines or len(squares) < 3:
            return False
        (x0, y0), (x1, y1), *others = map(grid.xy, self.indices(squares))
        return all((x - x0) * (y1 - y0) == (y - y0) * (x1 - x0) for x, y in others)


def _second_mines_apart(options: list[Option], mines: Collection[str]) -> tuple[list[str], list[Option]]:
    """Those of these `mines` whose second mine is among the options, and all the other options."""
    seconds = [option for option in options if option.unknown.spec.in_total and option.unknown.place in mines]
    return [option.unknown.place for option in seconds], [option for option in options if option not in seconds]
