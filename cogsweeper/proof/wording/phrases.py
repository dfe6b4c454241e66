"""The phrases that proofs are made of: names for squares, clues and amounts."""

from collections.abc import Callable, Collection, Iterable, Sequence

from cogsweeper.board.cells import parts_text
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed, spelled
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.wording.lines import Statement, word_count

_NAMED_OTHERS = 6
IN_FULL, BRIEF, BRIEFEST = range(3)
_BREVITY_BY_WORDS = ((IN_FULL, 86), (BRIEF, 88), (BRIEFEST, 100), (BRIEF, 130))


def is_plain_clue(fact: Fact) -> bool:
    return isinstance(fact, Count) and fact.origin.clue is not None and len(fact.totals) == 1 and not fact.weights


def trigger_of(fact: Fact) -> tuple[int, bool] | None:
    """The square on which a rule's fact hangs, and whether that must be a mine for it to apply."""
    trigger: tuple[int, bool] | int | None = getattr(fact, "trigger", None)
    return (trigger, True) if isinstance(trigger, int) else trigger


def mines_spelled(number: int) -> str:
    return counted(number, "mine", spell=True)


def told(position: Position, known: Known, words: Callable[["Phrases"], list[Statement]]) -> list[Statement]:
    """A long argument keeps every fact, but leaves out what the board shows at a glance.

    First go the figures that the next one implies, and then the names of the mines already found round a number.
    """
    tellings: dict[int, list[Statement]] = {}
    for brevity, most_words in _BREVITY_BY_WORDS:
        if brevity not in tellings:
            tellings[brevity] = words(Phrases(position, known, brevity))
        if word_count(tellings[brevity]) <= most_words:
            return tellings[brevity]
    return tellings[BRIEFEST]


class Phrases:
    """The words for one telling of one step."""

    def __init__(self, position: Position, known: Known, brevity: int = IN_FULL) -> None:
        """`known` is what was known when the step began."""
        self.brevity = brevity
        self.position, self.known = position, known
        self.say = position.rules.say
        self._has_said_less = False

    def name(self, square: int) -> str:
        return self.names([square])

    def names(self, squares: Iterable[int], joiner: str = "and") -> str:
        return self.position.in_words(squares, joiner)

    def are(self, squares: Collection[int], mine: bool) -> str:
        key = f"squares.{'mine' if mine else 'safe'}.{'one' if len(squares) == 1 else 'several'}"
        return self.say(key, squares=self.names(squares)) if squares else ""

    def they_are(self, count: int, mine: bool) -> str:
        key = f"squares.{'mine' if mine else 'safe'}.{'one' if count == 1 else 'several'}"
        return self.say(key, squares=self.say("squares.it" if count == 1 else "squares.they"))

    def conclusion(self, settled: Known) -> str:
        halves = (self.are([s for s in settled if settled[s] == mine], mine) for mine in (True, False))
        return (", and " if len(settled) > 2 else " and ").join(filter(None, halves))

    def others(self, squares: Collection[int]) -> str:
        return self.names(squares) if len(squares) <= _NAMED_OTHERS else self.say("squares.others", count=len(squares))

    def hold(self, squares: Collection[int], amount: str) -> str:
        key = "squares.hold.one" if len(squares) == 1 else "squares.hold.several"
        return self.say(key, squares=self.names(squares), amount=amount)

    def corners(self, squares: Collection[int]) -> tuple[str, str] | None:
        """The first and last squares of a box, if these fill one that is at least two each way."""
        grid = self.position.geometry
        if not isinstance(grid, Grid) or grid.over == "hex" or grid.outlines or max(squares) >= grid.size:
            return None
        width, height = (max(values) - min(values) + 1 for values in zip(*map(grid.xy, squares), strict=True))
        is_box = min(width, height) > 1 and width * height == len(squares)
        return (self.name(min(squares)), self.name(max(squares))) if is_box else None

    def mines_at(self, squares: Collection[int]) -> str:
        return self.say("mines.one" if len(squares) == 1 else "mines.several", squares=self.names(squares))

    def some_mines(self, squares: Collection[int]) -> str:
        return self.say("mines.a" if len(squares) == 1 else "mines.some", squares=self.names(squares))

    def left(self, mines: int) -> str:
        return self.say({0: "left.none", 1: "left.one"}.get(mines, "left.several"), count=f"{mines:,}")

    def subject(self, fact: Fact) -> str:
        origin = fact.origin
        if origin.clue is not None:
            return self._clue(fact, origin.clue)
        if origin.rule is None:
            return self.say("subject.total")
        if origin.from_total and isinstance(fact, Count) and fact.totals:
            return self.say("subject.share", place=origin.place, count=fact.totals[0])
        if origin.place:
            return origin.place
        if trigger := trigger_of(fact):
            return self.say("subject.mine" if trigger[1] else "subject.safe", square=self.name(trigger[0]))
        if not origin.window:
            return self.say("subject.rule")
        if corners := self.corners(origin.window):
            return self.say("subject.box", first=corners[0], last=corners[1])
        key = "subject.line" if self._is_straight(origin.window) else "subject.block"
        return self.say(key, squares="-".join(self.position.geometry.names(origin.window)))

    def _clue(self, fact: Fact, place: int) -> str:
        clue = self.position.clue(place)
        words = self.say("subject.clue" if clue.on_square else "subject.posted", number=clue.text, place=clue.name)
        if isinstance(fact, Count) and not fact.weights and not clue.counts_mines:
            totals = [total for total in fact.totals if total >= 0]
            if totals and [str(total) for total in totals] != [parts_text(clue.shows)]:
                fitting = [total for total in totals if total <= len(fact.squares)] or totals
                return self.say("subject.really", subject=words, values=listed(map(str, fitting), "or"))
        return words

    def _is_straight(self, window: Sequence[int]) -> bool:
        grid = self.position.geometry
        if not isinstance(grid, Grid) or grid.outlines or len(window) < 3:
            return False
        (x0, y0), (x1, y1), *others = map(grid.xy, window)
        return all((x - x0) * (y1 - y0) == (y - y0) * (x1 - x0) for x, y in others)

    def subjects(self, facts: Sequence[Fact], with_total: bool = False) -> str:
        words = [self.subject(fact) for fact in facts if fact.origin.clue is not None]
        if rules := {fact.origin.rule for fact in facts} - {None}:
            words.append(self.say("subject.rules" if len(rules) > 1 else "subject.rule"))
        if with_total:
            words.append(self.say("subject.total_of", total=self.position.total))
        return listed(words, most=30)

    def known_mines(self, fact: Fact, known: Known | None = None) -> list[int]:
        state = self.known if known is None else known
        return [square for square in (fact.squares if isinstance(fact, Count) else fact.scope) if state.get(square)]

    def less(self, mines: Collection[int]) -> str:
        """Mines that are taken off a count. Once a step has said that they are mines, their names are enough."""
        squares, self._has_said_less = self.names(mines) if self._has_said_less else self.mines_at(mines), True
        return self.say("less", mines=squares)

    def after(self, fact: Fact, known: Known | None = None) -> str:
        mines = self.known_mines(fact, known)
        return f" ({self.less(mines)})" if mines else ""

    def amount(self, counts: Sequence[int], squares: int) -> str:
        """How many of so many squares are mines: `two`, `at most one`, `one or three`."""
        least, most = counts[0], counts[-1]
        if least == most or most - least >= len(counts) or (least > 0 and most < squares):
            return listed(map(spelled, counts), "or")
        if most < squares:
            return self.say("amount.most", count=spelled(most))
        return self.say("amount.least", count=spelled(least))
