"""A known layout as subjects for the checks: the whole of it, each number, and each variant rule."""

from collections.abc import Iterator

from cogsweeper.audit.checklist import BoardValues, Checklist, Squares
from cogsweeper.board.cells import Labelled, cell_text, sum_of
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.english import listed
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.tile import Tile

NONE: Squares = frozenset()


def check_mines(
    checklist: Checklist,
    position: Position,
    mines: Squares,
    line: int | None = None,
    *,
    listed_twice: Squares = NONE,
    first: Squares = NONE,
    promised: Squares = NONE,
) -> None:
    """Hold what the game has shown, in `position`, against where the mines are."""
    shown_mines = frozenset(position.shown_mines)
    opened = frozenset(position.geometry.squares).difference(position.covered, shown_mines)
    whole = BoardValues(lambda: position, mines=mines, opened=opened, shown_mines=shown_mines)
    whole.update(listed_twice=listed_twice, first=first, promised=promised)
    checklist.run("layout", [whole], line)
    checklist.run("number", _numbers(position, mines), line)
    try:
        checklist.run("rule", _rules(position, mines), line)
    except OverBudgetError:
        checklist.undecided("Whether the mines split into the variant's pieces is undecided: the work ran out.")


class _NumberValues(BoardValues):
    """Nearly every number is right, so all but that is worked out only on demand."""

    def __init__(self, clue: Clue, mines: Squares) -> None:
        self._clue = clue
        self._allowed = clue.may_show(mines)
        is_right = clue.shows in self._allowed or (isinstance(clue.shows, Labelled) and clue.fits(mines))
        super().__init__(lambda: clue.position, mines=mines, is_right=is_right)

    @property
    def square(self) -> Squares:
        return frozenset({self._clue.place})

    @property
    def near(self) -> Squares:
        return frozenset(self._clue.looks_at).intersection(self["mines"])

    @property
    def number(self) -> int:
        return sum_of(self._clue.shows)

    @property
    def shows(self) -> str:
        return cell_text(self._clue.shows)

    @property
    def should_show(self) -> str:
        return listed(map(cell_text, self._allowed), "or") or "no clue of this kind"

    @property
    def counts_mines(self) -> bool:
        return self._clue.counts_mines


def _numbers(position: Position, mines: Squares) -> Iterator[BoardValues]:
    for place in position.clues:
        if place not in mines or place in position.posted:
            yield _NumberValues(position.clue(place), mines)


class _RuleValues(BoardValues):
    def details(self) -> dict[str, list[str]]:
        return {"rules": [self["variant"]]}


def _rules(position: Position, mines: Squares) -> Iterator[BoardValues]:
    geometry, rules = position.geometry, position.rules
    facts = problem_of(Position.untouched(geometry, len(mines), rules)).facts if rules.rules else ()
    for rule in rules.rules:
        own = (fact for fact in facts if fact.origin.rule is rule and fact.origin.with_rule is None)
        broken = [fact for fact in own if not fact.holds(mines)]
        breaches = frozenset(square for fact in broken for square in _breach(fact, mines))
        places = [fact.origin.place for fact in broken if fact.origin.place]
        yield _RuleValues(
            lambda: position,
            mines=mines,
            breaches=breaches,
            variant=rule.variant,
            rule=rules.quote(rule),
            where=f"in {listed(places)}" if places else f"at {listed(geometry.names(breaches))}",
            holds=not broken,
        )


def _breach(fact: Fact, mines: Squares) -> list[int]:
    """The squares to point at, for a fact that does not hold."""
    known = {square: square in mines for square in fact.scope}
    if isinstance(fact, Connect):
        return [square for reason in fact.reasons(known) for square in reason.ends]
    if isinstance(fact, Tile):
        return fact.crowded(known)
    trigger = getattr(fact, "trigger", None)
    if trigger is None:
        return list(fact.origin.window or mines.intersection(fact.scope))
    return [trigger if isinstance(trigger, int) else trigger[0]]
