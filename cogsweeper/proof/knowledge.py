"""The state of one explanation: what is known so far, and by which inference."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cogsweeper.board.geometry.unknowns import is_counted, is_option, mines_among
from cogsweeper.board.squares import Clue, Square
from cogsweeper.facts.compile import as_settled
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem, facts_by_square
from cogsweeper.proof.arguments.argument import Argument
from cogsweeper.proof.arguments.quotas import MinesLeft
from cogsweeper.proof.view import View
from cogsweeper.rulebook.deductions import MineSet
from cogsweeper.trace.claims.claim import Claim


@dataclass
class Inference:
    """An argument, with what it settles and what was known when it was made. Numbered and worded, it is a step."""

    argument: Argument
    settled: dict[Square, bool]
    facts: list[Fact]
    """The clues and the placements of rules that it uses."""
    uses_total: bool
    view: View
    pattern: str | None = None
    compound_start: int | None = None
    """The index of the first inference of a compound pattern, if it is part of one."""
    cost: int | None = None
    """What it costs a reader, once that has been worked out."""

    @cached_property
    def claims(self) -> list[Claim]:
        """The argument as claims. They are made only for inferences that are compared, or that end up in a proof."""
        return self.argument.claims(self.view, self._by_index())

    def name(self) -> str | None:
        """What players call its kind of argument."""
        return self.argument.name(self.view, self._by_index())

    def _by_index(self) -> Known:
        """The settled squares, typed as the indices that facts use."""
        return dict(self.settled.items())


class Knowledge:
    """The facts of one position, with the squares that are known so far and the inferences that settled them."""

    def __init__(
        self, problem: Problem, earlier: "Knowledge | None" = None, marked: Iterable[int] | None = None
    ) -> None:
        """It starts from all that was inferred in `earlier`, which is about the same board with less known of it.

        `marked` are the squares that the player's counter has taken off, if not just this position's flags and mines.
        """
        if earlier:
            inferred = {square: earlier.known[square] for square in earlier.proved_by}
            problem = problem.knowing({**inferred, **problem.known})
        self.problem = problem
        self.position = problem.position
        self.marked = frozenset(self.position.flags + self.position.shown_mines if marked is None else marked)
        self.known: dict[int, bool] = dict(problem.known)
        self.unknown = set(problem.unknown)
        self.mines_left = problem.mines_left
        self.local = [fact for fact in problem.facts if not fact.is_global]
        self.global_facts = [fact for fact in problem.facts if fact.is_global]
        self.by_square = facts_by_square(self.local, self.known)
        self.by_clue = {fact.origin.clue: fact for fact in self.local if fact.origin.clue is not None}
        self.widest_fact = max((len(fact.scope) for fact in self.local), default=0)
        self.inferences: list[Inference] = list(earlier.inferences) if earlier else []
        self.proved_by: dict[int, int] = dict(earlier.proved_by) if earlier else {}
        """For each square that was inferred, the index of its inference."""
        self._live = dict.fromkeys(self.local)
        self._changed = set(self.local)
        self._mine_sets: dict[Fact, MineSet[Square] | None] = {}

    def mine_set(self, fact: Fact) -> MineSet[Square] | None:
        """The fact as a set of unsettled squares that hold an exact number of mines, if that is all there is to it."""
        if fact not in self._mine_sets:
            self._mine_sets[fact] = self._set_of(fact)
        return self._mine_sets[fact]

    def _set_of(self, fact: Fact) -> MineSet[Square] | None:
        """Works out `mine_set`, which remembers the answer."""
        if self.unknown.isdisjoint(fact.scope):
            return None
        clue = None if fact.origin.clue is None else self.position.clue(fact.origin.clue)
        if clue and clue.counts_mines:
            return self._set_of_number(clue, fact)
        return self._set_of_count(fact)

    def _set_of_number(self, clue: Clue, fact: Fact) -> MineSet[Square] | None:
        """A plain number's unknown squares, with the mines that it still needs; None if it has none left, or fails."""
        unsettled = clue.covered.difference(self.known)
        found = [square for square in clue.covered - unsettled if self.known[square]]
        need = (clue.mines_needed or 0) - len(found)
        if unsettled and 0 <= need <= len(unsettled):
            return MineSet.of(unsettled, need, fact)
        return None

    def _set_of_count(self, fact: Fact) -> MineSet[Square] | None:
        """A count's unknown squares with the mines that they hold; None unless just one number of mines is possible."""
        if not (isinstance(fact, Count) and fact.weights is None and fact.applies(self.known)):
            return None
        unsettled, needs = fact.remainder(self.known)
        if unsettled and len(needs) == 1:
            return MineSet.of(self.position.squares_at(unsettled), needs[0], fact)
        return None

    def total(self) -> MinesLeft | None:
        """The mines that are left, as one more fact. None if the total is not known."""
        if self.mines_left is None:
            return None
        further_mines = (option for option in self.position.options if is_counted(option))
        return MinesLeft(self.unknown, self.mines_left, any(map(self.known.get, further_mines)))

    def with_total(self, facts: Sequence[Fact], is_used: bool = True) -> list[Fact]:
        """These facts, followed by the total if that is known and `is_used` is true."""
        total = self.total() if is_used else None
        return [*facts, total] if total else list(facts)

    def on_board(self, settled: Known) -> dict[Square, bool]:
        """The settled squares in reading order, less the unseen ones round a cropped board, which no step concludes."""
        squares = map(self.position.square, sorted(settled))
        return {square: settled[square] for square in squares if square.is_on_board or is_option(square)}

    def known_to(self, facts: Sequence[Fact]) -> dict[int, bool]:
        """A copy of what is known of the squares of these facts. Arguments copy it often, so it is kept small."""
        known = self.known
        if any(fact.is_global for fact in facts):
            return dict(known)
        return {square: known[square] for fact in facts for square in fact.scope if square in known}

    def view_of(self, facts: Sequence[Fact]) -> View:
        """The position with what is now known of the squares of these facts, for writing claims."""
        return View(self.position, self.known_to(facts), self.marked)

    def inference(self, argument: Argument, settled: Known) -> Inference | None:
        """An argument as an inference from what is known now. None if it settles nothing on the board."""
        on_board = self.on_board(settled)
        if not on_board:
            return None
        cited = argument.facts
        facts = [fact for fact in cited if not isinstance(fact, MinesLeft)]
        uses_total = len(facts) < len(cited)
        return Inference(argument, on_board, facts, uses_total, self.view_of(cited))

    def record(self, inference: Inference) -> list[Fact]:
        """Accept an inference, and return the local facts that it changes."""
        changed: list[Fact] = []
        for square, is_mine in inference.settled.items():
            self.proved_by[square.index] = len(self.inferences)
            if square not in self.known:
                self.known[square.index] = is_mine
                self.unknown.remove(square)
                changed += self.by_square.get(square, ())
                if is_mine and is_counted(square) and self.mines_left is not None:
                    self.mines_left -= 1
        if any(map(is_option, inference.settled)):
            changed = list(map(self._as_now_read, dict.fromkeys(changed)))
        self._changed.update(changed)
        for fact in changed:
            self._mine_sets.pop(fact, None)
        self.inferences.append(inference)
        return changed

    def _as_now_read(self, fact: Fact) -> Fact:
        """Puts a plainer fact in the place of a clue whose unknown has been settled, and returns the one in force."""
        plainer = as_settled(fact, self.position, self.known)
        if plainer is fact:
            return fact
        assert fact.origin.clue is not None
        self.local[self.local.index(fact)] = plainer
        self.by_clue[fact.origin.clue] = plainer
        self._live.pop(fact, None)
        self._live[plainer] = None
        for square in fact.scope:
            if fact in self.by_square.get(square, ()):
                self.by_square[square].remove(fact)
        for square in self.unknown.intersection(plainer.scope):
            self.by_square.setdefault(square, []).append(plainer)
        return plainer

    def is_outdated(self, fact: Fact) -> bool:
        """Whether a plainer fact has been put in this one's place."""
        return fact.origin.clue is not None and self.by_clue[fact.origin.clue] is not fact

    @property
    def room_left(self) -> int:
        """How many of the unknown squares and options would count towards the total, if they were true."""
        return mines_among(self.unknown) if self.position.options else len(self.unknown)

    def live_facts(self) -> list[Fact]:
        """The local facts that still constrain something."""
        for fact in self._changed:
            if not fact.open_squares(self.known):
                self._live.pop(fact, None)
        self._changed.clear()
        return list(self._live)

    def all_facts(self) -> list[Fact]:
        """The live facts, and those about the whole board."""
        return self.live_facts() + self.global_facts

    def overlapping(self, squares: Iterable[int]) -> list[Fact]:
        """The local facts that are about any of these squares."""
        return list({fact: None for square in sorted(squares) for fact in self.by_square.get(square, ())})

    def within_two_facts(self, squares: Iterable[int]) -> list[Fact]:
        """The facts about these squares, and the facts that overlap those."""
        return self.overlapping({square for fact in self.overlapping(squares) for square in fact.scope})

    def now(self) -> Problem:
        """The problem as it stands, with all the squares that have been inferred taken as known."""
        return self.problem.knowing(dict(self.known))
