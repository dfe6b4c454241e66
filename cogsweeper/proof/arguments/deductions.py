"""Proof by the deductions in rule files: reasoning about the squares that one to three sets share, or the total."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from cogsweeper.board.squares import Clue, Square, names_of
from cogsweeper.errors import UnsoundRuleError
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.argument import Argument
from cogsweeper.proof.arguments.quotas import MinesLeft, Quota
from cogsweeper.proof.arguments.venn import follows_from_sets
from cogsweeper.proof.fewest_clues.cores import ExactTest
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.view import View
from cogsweeper.rulebook.deductions import SETS, TOTAL, Deduction, MineSet
from cogsweeper.rulebook.source import Source
from cogsweeper.trace.claims.arguments import Deduced
from cogsweeper.trace.claims.claim import Claim
from cogsweeper.trace.claims.counts import Need

_Set = MineSet[Square]


@dataclass(frozen=True)
class Applied(Argument):
    """One use of a deduction from a rule file: each name in its `given` stands for a set of squares on the board."""

    deduction: Deduction
    source: Source
    given: Mapping[str, _Set]

    @property
    def kind(self) -> str:
        return self.deduction.spec.name

    @property
    def facts(self) -> list[Fact]:
        return [member.origin for given in self.given.values() for member in _members(given)]

    def rests_on(self, view: View, settled: Collection[bool]) -> Iterable[int]:
        """The known squares that the step needs.

        A single number that finds safe squares needs only its known mines, and one that finds mines only its known safe
        squares. Any other deduction needs all that is known.
        """
        if self._lone_number(view) is None:
            return view.known
        return [square for square, is_mine in view.known.items() if is_mine not in settled]

    def claims(self, view: View, settled: Known) -> list[Claim]:
        sets = list(self.given.values())
        if clue := self._lone_number(view):
            needs = [[_need_of_number(clue, sets[0], view)]]
        elif len(self.facts) == 1 and view.clue_of(self.facts[0]) and all(settled.values()):
            needs = [[_need_with_safe_squares(sets[0], view)]]
        else:
            needs = [[_need(member, view) for member in _members(given)] for given in sets]
        given_needs = tuple(tuple(needs_of_set) for needs_of_set in needs)
        return [Deduced(deduction=self.kind, given=given_needs, so=view.settled(settled))]

    def _lone_number(self, view: View) -> Clue | None:
        """The clue, if this is one of our own deductions about a single number that simply counts mines."""
        first, *others = self.facts
        clue = view.clue_of(first)
        if others or not self.source.built_in:
            return None
        return clue if clue and clue.counts_mines else None


def _members(given: _Set) -> list[_Set]:
    """The separate sets that make up a family of sets, or the set itself if it is a single one."""
    return given.origin if isinstance(given.origin, list) else [given]


def _need(mine_set: _Set, view: View) -> Need:
    """The claim that a set's fact puts its number of mines in the set's squares."""
    return view.need(Quota(mine_set.origin, frozenset(mine_set), (mine_set.need,), view.position))


def _need_with_safe_squares(mine_set: _Set, view: View) -> Need:
    """As `_need`, with the clue's squares that are proven safe but still covered, for which a sentence must allow."""
    fact = mine_set.origin
    assert isinstance(fact, Count)
    covered = view.position.in_question.intersection(fact.squares)
    safe = view.names(square for square in covered if view.known.get(square) is False)
    return _need(mine_set, view).model_copy(update={"safe": safe})


def _need_of_number(clue: Clue, given: _Set, view: View) -> Need:
    """The claim of what a number needs, when it has all its mines or only just has room for them.

    It mentions only the known squares that the step rests on.
    """
    if given.need == 0:
        mines = view.known_mines(given.origin)
        safe = frozenset[Square]()
    else:
        mines = frozenset(square for square in clue.given_mines if square.status == "mine")
        safe = frozenset(square for square in clue.covered if view.known.get(square) is False)
    assert isinstance(given.origin, Count)
    return Need(
        subject=view.subject(given.origin),
        squares=names_of((clue.covered | clue.given_mines) - mines - safe),
        counts=(given.origin.totals[0] - len(mines),),
        mines=names_of(mines),
        safe=names_of(safe),
        allowed=given.origin.totals,
    )


class Deducer:
    """Tries the deductions in force on the sets of one position."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._by_form: dict[int | str, list[tuple[Deduction, Source]]] = {}
        """By how many sets they take; or SETS, for several with the total; or TOTAL, for that alone."""
        for deduction, source in knowledge.position.rules.deductions:
            given = deduction.spec.given
            form = given[0] if TOTAL in given else len(given)
            self._by_form.setdefault(form, []).append((deduction, source))

    def takes(self, count: int) -> bool:
        """Whether any deduction is about this many sets."""
        return count in self._by_form

    @property
    def takes_total(self) -> bool:
        return TOTAL in self._by_form or SETS in self._by_form

    def from_sets(self, sets: Sequence[_Set]) -> Inference | None:
        """The inference from the first deduction that applies to these sets, in any order; None if none does."""
        for deduction, source in self._by_form.get(len(sets), ()):
            for order in permutations(sets):
                given = dict(zip(deduction.spec.given, order, strict=True))
                if inference := self._tried(deduction, source, given):
                    return inference
        return None

    def from_total(self, facts: Sequence[Fact]) -> Inference | None:
        """The inference from the first deduction that applies to the total with these facts; None if none does."""
        knowledge = self.knowledge
        sets = [mine_set for fact in facts if (mine_set := knowledge.mine_set(fact))]
        total = knowledge.total()
        if total is None or total.has_options or len(sets) < len(facts):
            return None
        given = {SETS: MineSet.family(sets)} if facts else {}
        given[TOTAL] = MineSet.of(knowledge.position.squares_at(total.squares), total.totals[0], total)
        for deduction, source in self._by_form.get(SETS if facts else TOTAL, ()):
            if inference := self._tried(deduction, source, given):
                return inference
        return None

    def overlapping_groups(self, fact: Fact, size: int) -> Iterator[list[_Set]]:
        """The groups of two or three sets in which this fact's set shares a square with each of the others."""
        centre = self.knowledge.mine_set(fact)
        if not centre:
            return
        neighbours = (other for other in self.knowledge.overlapping(centre) if other is not fact)
        others = list(filter(None, map(self.knowledge.mine_set, neighbours)))
        for index, other in enumerate(others):
            if size == 2:
                yield [centre, other]
            else:
                yield from ([centre, other, third] for third in others[:index])

    def _tried(self, deduction: Deduction, source: Source, given: Mapping[str, _Set]) -> Inference | None:
        """The inference that a deduction makes from these sets, checked to be sound; None if it settles nothing."""
        concluded = deduction.conclude(given)
        if not concluded:
            return None
        applied = Applied(deduction, source, given)
        self._require_sound(applied, concluded)
        inference = self.knowledge.inference(applied, dict(concluded))
        if inference:
            inference.pattern = deduction.spec.pattern
        return inference

    def _require_sound(self, applied: Applied, concluded: list[tuple[Square, bool]]) -> None:
        """Raises UnsoundRuleError unless every conclusion follows from the sets, whichever file the deduction is in.

        A deduction is proven in advance only for sets up to a size, and a built-in file can be edited like any other.
        """
        mines = frozenset(square for square, is_mine in concluded if is_mine)
        safe = frozenset(square for square, is_mine in concluded if not is_mine)
        for squares, are_mines in ((mines, True), (safe, False)):
            if squares and not self._follows(applied, squares, are_mines):
                spec = applied.deduction.spec
                source = applied.source
                claim = f"{', '.join(names_of(squares))} must be {'mines' if are_mines else 'safe'}"
                cause = f"'{spec.name}' is unsound: on this board it says that {claim}, which does not follow"
                place = ("deductions", source.file.deductions.index(spec))
                raise source.error(place, cause, UnsoundRuleError)

    def _follows(self, applied: Applied, squares: frozenset[Square], are_mines: bool) -> bool:
        """Whether the deduction's sets prove that all of `squares` are mines, or that all are safe."""
        if SETS not in applied.given:
            return follows_from_sets(list(applied.given.values()), squares, are_mines)
        # Too many sets for a Venn diagram, so the solver is asked for a layout in which any of the squares differs.
        claimed_count = len(squares) if are_mines else 0
        other_counts = set(range(len(squares) + 1)) - {claimed_count}
        differs = Count(applied.facts[-1].origin, tuple(map(int, sorted(squares))), tuple(sorted(other_counts)))
        facts = [fact for fact in applied.facts if not isinstance(fact, MinesLeft)]
        test = ExactTest(self.knowledge.now(), {}, with_total=True)
        return test([*facts, differs]) or (test.was_undecided and applied.source.built_in)
