"""A layout as subjects for the checks: the whole of it, each number, and each variant rule."""

from collections.abc import Iterator
from dataclasses import replace

from cogsweeper.audit.checklist import BoardValues, Checklist, Squares
from cogsweeper.audit.evidence import ConflictValues
from cogsweeper.board.cells import Labelled, cell_text, sum_of
from cogsweeper.board.geometry.unknowns import mines_among, squares_among
from cogsweeper.board.layout import Layout
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.tile import Tile
from cogsweeper.game.unknowns import all_shown, with_unknowns
from cogsweeper.rulebook.checks import Subject
from cogsweeper.solver.survey import fitting_layout

SUBJECTS_OF_A_LAYOUT: tuple[Subject, ...] = ("layout", "number", "rule")
_NAMES_THAT_NEED_MINES = {"mines", "mine_count", "listed_twice", "first", "promised", "near", "should_show", "is_right"}


def check_without_mines(checklist: Checklist, position: Position, line: int | None = None) -> None:
    """Run those checks on a layout and its numbers that ask only about what the player sees."""
    shown_mines = frozenset(position.shown_mines)
    opened = frozenset(position.geometry.squares).difference(position.covered, shown_mines)
    whole_board = BoardValues(lambda: position, opened=opened, shown_mines=shown_mines)
    checklist.run("layout", [whole_board], line, _NAMES_THAT_NEED_MINES)
    numbers = (_ShownNumberValues(position.clue(place)) for place in position.clues)
    checklist.run("number", numbers, line, _NAMES_THAT_NEED_MINES)


def check_mines(
    checklist: Checklist,
    position: Position,
    mines: Squares,
    line: int | None = None,
    *,
    listed_twice: Squares = frozenset(),
    first_probe: int | None = None,
    promised_safe: Squares = frozenset(),
    counted: Squares | None = None,
    stated: Squares = frozenset(),
) -> None:
    """Run the checks that hold what a game has shown, in `position`, against where its `mines` really are.

    `promised_safe` are the squares that the game promised to keep clear for its first probe. The numbers are held
    against the `counted` mines instead, for an engine that is known to count others than it has. `stated` are the
    options of unknowns that the game gives as true.
    """
    layout = layout_behind(position, mines, stated)
    # If no values of the unknowns fit and none are given, no one number is wrong: several are in conflict.
    is_conflict = bool(position.options) and not stated and not _suits_its_clues(layout)
    shown_mines = frozenset(position.shown_mines)
    whole_layout = BoardValues(
        lambda: position,
        mines=mines,
        mine_count=layout.mine_count,
        opened=frozenset(position.geometry.squares).difference(position.covered, shown_mines),
        shown_mines=shown_mines,
        listed_twice=listed_twice,
        first=frozenset(() if first_probe is None else {first_probe}),
        promised=promised_safe,
    )
    if is_conflict:
        checklist.run("layout", [whole_layout], line, {"mine_count"} if position.rules.has_extra_mines else ())
        if checklist.consistent:
            checklist.run("conflict", [ConflictValues(_claims_about_unknowns(layout))], line)
        return
    checklist.run("layout", [whole_layout], line)
    checklist.run("number", _number_subjects(position, layout.all_true if counted is None else counted), line)
    try:
        checklist.run("rule", _rule_subjects(position, layout.all_true), line)
    except OverBudgetError:
        checklist.undecided("check.note.pieces_undecided")
    if stated and layout.chosen > stated and not checklist.consistent:
        assumed = position.geometry.names(layout.chosen - stated)
        checklist.note("check.note.unknowns_filled_in", options=position.wording.listed(assumed, most=len(assumed)))


def layout_behind(position: Position, mines: Squares, stated: Squares) -> Layout:
    """The layout with these mines and `stated` options, and the values of any other unknowns that suit a position."""
    claimed = Layout(position.geometry, mines, position.rules, position.numbers, position.total, posted=position.posted)
    return with_unknowns(claimed, stated)


def _claims_about_unknowns(layout: Layout) -> Position:
    """The layout with all its mines shown. It keeps its total only if the unknowns bear on that."""
    shown = all_shown(layout)
    return shown if layout.rules.has_extra_mines else replace(shown, total=None)


def _suits_its_clues(layout: Layout) -> bool:
    """Whether any values of the unknowns let the layout's numbers and rules all hold."""
    return fitting_layout(_claims_about_unknowns(layout)) is not None


class _ShownNumberValues(BoardValues):
    """What a check may ask about one clue, wherever the mines are."""

    def __init__(self, clue: Clue, **values: object) -> None:
        super().__init__(lambda: clue.position, **values)
        self._clue = clue

    @property
    def square(self) -> Squares:
        """The clue's place, as a set, since that is how expressions hold squares."""
        return frozenset({self._clue.place})

    @property
    def number(self) -> int:
        """The clue's number, or the sum of its numbers if it shows several."""
        return sum_of(self._clue.shows)

    @property
    def shows(self) -> str:
        """What the clue shows, as text."""
        return cell_text(self._clue.shows)

    @property
    def counts_mines(self) -> bool:
        """Whether the clue is a plain count of mines."""
        return self._clue.counts_mines


class _NumberValues(_ShownNumberValues):
    """What a check may ask about one clue, given where the mines are."""

    def __init__(self, clue: Clue, mines: Squares) -> None:
        """Works out only whether the clue is right. Nearly all are, so the other values wait until they are needed."""
        self._right_values = clue.may_show(mines)
        is_right = clue.shows in self._right_values or (isinstance(clue.shows, Labelled) and clue.fits(mines))
        mined_squares = squares_among(mines) if clue.position.options else mines
        super().__init__(clue, mines=mined_squares, is_right=is_right)

    @property
    def near(self) -> Squares:
        """The mines among the squares that the clue counts."""
        return frozenset(self._clue.looks_at).intersection(self["mines"])

    @property
    def should_show(self) -> str:
        """The values that would be right for this clue, in words, such as `1 or 3`."""
        if not self._right_values:
            return self.words.say("check.no_clue_of_this_kind")
        return self.words.listed(map(cell_text, self._right_values), "or")


def _number_subjects(position: Position, mines: Squares) -> Iterator[BoardValues]:
    """Each clue as a subject for the checks. A number that was uncovered on a mine is left to the layout's checks."""
    for place in position.clues:
        is_uncovered_mine = place in mines and place not in position.posted
        if not is_uncovered_mine:
            yield _NumberValues(position.clue(place), mines)


class _RuleValues(BoardValues):
    """What a check may ask about one variant rule, given where the mines are."""

    def finding_fields(self) -> dict[str, list[str]]:
        """A finding about a rule names the variant that the rule belongs to."""
        return {"rules": [self["variant"]]}


def _rule_subjects(position: Position, mines: Squares) -> Iterator[BoardValues]:
    """Each variant rule as a subject for the checks, with whether these mines obey it and, if not, where they fail."""
    rules = position.rules
    if not rules.rules:
        return
    facts = problem_of(Position.untouched(position.geometry, mines_among(mines), rules)).facts
    for rule in rules.rules:
        own_facts = [fact for fact in facts if fact.origin.rule is rule and fact.origin.with_rule is None]
        broken = [fact for fact in own_facts if not fact.holds(mines)]
        breaches = squares_among(square for fact in broken for square in _squares_that_break(fact, mines))
        yield _RuleValues(
            lambda: position,
            mines=squares_among(mines),
            breaches=breaches,
            variant=rule.variant,
            rule=rules.quote(rule),
            where=_where_broken(position, broken, breaches),
            holds=not broken,
        )


def _where_broken(position: Position, broken: list[Fact], squares: Squares) -> str:
    """Where a rule fails, in words: in the lines or pieces of its broken facts, at these squares, or in the board."""
    words = position.wording
    lines = list(dict.fromkeys(line for fact in broken for line in fact.origin.lines))
    pieces = [words.say("subject.pieces", size=fact.origin.piece) for fact in broken if fact.origin.piece]
    if places := [place_in_words(line, words) for line in lines] + pieces:
        return words.say("check.in_lines", lines=words.listed(places))
    if not squares:
        return words.say("check.in_whole_board")
    return words.say("check.at_squares", squares=words.listed(position.geometry.names(squares)))


def _squares_that_break(fact: Fact, mines: Squares) -> list[int]:
    """The squares to point at, to show the reader why a fact does not hold for these mines."""
    is_mine = {square: square in mines for square in fact.scope}
    if isinstance(fact, Connect):
        return [square for reason in fact.reasons(is_mine) for square in reason.ends]
    if isinstance(fact, Tile):
        return fact.crowded(is_mine)
    # A fact with a trigger applies only while one square is a mine, or only while it is safe.
    trigger = getattr(fact, "trigger", None)
    if trigger is None:
        return list(fact.origin.window or mines.intersection(fact.scope))
    return [trigger if isinstance(trigger, int) else trigger[0]]
